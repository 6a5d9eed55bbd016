export type FileErrorReason =
  | 'too-large'
  | 'too-many-rows'
  | 'encoding'
  | 'workbook'
  | 'large-workbook'
  | 'sheets'
  | 'no-column'
  | 'empty'
  | 'no-header'
  | 'two-columns'
  | 'quote'
  | 'json'
  | 'json-line'
  | 'json-shape'
  | 'date-order'
  | 'stopped'
  | 'not-backup'
  | 'newer-backup'
  | 'damaged-backup'
  | 'damaged-row'
  | 'post-date'
  | 'not-site';

/** Why a file or a form is turned down. The page puts it into words, with the values in their order. */
export class FileError extends Error {
  readonly values: (string | number)[];

  constructor(
    readonly reason: FileErrorReason,
    ...values: (string | number)[]
  ) {
    super([reason, ...values].join(': '));
    this.values = values;
  }
}
