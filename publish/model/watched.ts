/** The domains of the built-in platforms, which the build fills in. */
declare const __UNWATCHED_DOMAINS__: string[];

/**
 * Built-in platforms may sign their requests or look for tampering, and WordPress's are known, so neither is patched.
 */
export function mayBeWatched({ hostname, pathname }: Pick<URL, 'hostname' | 'pathname'>): boolean {
  return (
    !pathname.includes('/wp-admin/') && !__UNWATCHED_DOMAINS__.some((domain) => `.${hostname}`.endsWith(`.${domain}`))
  );
}
