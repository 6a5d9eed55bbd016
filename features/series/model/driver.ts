import type { PageDescription } from '../../../core/page-description';

/** What the background can have done in an editor that the schedule opened. */
export interface Driver {
  /** Opens the panel if need be, and says whether the final control can be pressed. */
  reveal(page: PageDescription): boolean;
  /** Says whether it pressed. */
  press(page: PageDescription, notAfter: number): boolean;
  showsCaptcha(): boolean;
}

export interface DriverScope {
  publishOnceDriver?: Driver;
}
