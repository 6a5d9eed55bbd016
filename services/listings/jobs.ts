/** What the dashboard runs in its worker. Nothing that these import may touch the extension's APIs. */
export const LISTING_JOBS = {};
