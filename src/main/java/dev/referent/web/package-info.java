/**
 * The routes, the WebSocket and the dashboard's files. Keeps nothing on disk.
 *
 * <p>Uses every package but {@code app} and {@code cli}.
 */
package dev.referent.web;
