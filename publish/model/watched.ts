/** The build fills these in: the domains of the built-in platforms, and a pattern for self-hosted ones' dashboards. */
declare const __UNWATCHED_DOMAINS__: string[];
declare const __UNWATCHED_PATHS__: string;

/** Built-in platforms may sign their requests or look for tampering, and self-hosted ones' requests are known. */
export function mayBeWatched({ hostname, pathname }: Pick<URL, 'hostname' | 'pathname'>): boolean {
  const isBuiltIn = __UNWATCHED_DOMAINS__.some((domain) => `.${hostname}`.endsWith(`.${domain}`));
  return !isBuiltIn && !new RegExp(__UNWATCHED_PATHS__).test(pathname);
}
