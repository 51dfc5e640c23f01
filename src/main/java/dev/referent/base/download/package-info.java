/**
 * Large files over HTTP: time limits, proxies, resuming and checksums, on OkHttp.
 *
 * <p>Uses only {@code base}.
 */
package dev.referent.base.download;
