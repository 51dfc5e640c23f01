/**
 * The routes, the WebSocket and the dashboard's files. Holds no state of its own.
 *
 * <p>Uses every package but {@code cli}.
 */
package dev.referent.web;
