export const MAX_IMPORT_ROWS = 500_000;
export const MAX_IMPORT_MB = 100;
/** A workbook is packed, and takes many times its size in memory. */
export const MAX_WORKBOOK_MB = 30;
export const MAX_UNPACKED_MB = 200;
/** A backup is parsed as one string, and Chrome's strings end at 512 MB. */
export const MAX_BACKUP_MB = 500;
export const MAX_SITE_MB = 1;
