export const MAX_FEED_ADS = 500_000;
export const MAX_FEED_MB = 1_000;
/** Stops an item list that never ends. At Avito's pace this is nearly seven hours. */
export const MAX_ACCOUNT_LISTINGS = 1_000_000;
export const DOWNLOAD_TIMEOUT_MS = 240_000;

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
