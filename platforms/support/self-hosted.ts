import type { Platform } from './platform';

/** Software that anyone can run at any address. It is recognised by the path of its dashboard, on a granted site. */
export interface SelfHosted {
  /** A site's id is this and then its home. */
  prefix: string;
  /** The source of a regular expression that finds the dashboard in a path. What stands before it is the home. */
  dashboard: string;
  /** Match patterns: of the dashboard, and of the writes whose bodies `classify` reads. */
  pages: string[];
  writes: string[];
  at(home: string): Platform;
}
