/**
 * What every package needs: errors, JSON, hashes, progress, and files that are replaced whole or locked.
 *
 * <p>Uses no other package.
 */
package dev.referent.base;
