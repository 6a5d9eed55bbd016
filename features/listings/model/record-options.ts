import { z } from 'zod';
import { ENCODINGS } from '../../../history/files/text';

const meaning = z.enum(['wanted', 'withdrawn']);
const field = z.enum(['id', 'avitoId', 'title', 'status', 'active', 'withdrawn', 'date']);

export const recordOptions = z.object({
  encoding: z.enum(ENCODINGS).optional(),
  /** Which column is which, where the seller has said so. */
  choice: z
    .object({ sheet: z.string(), headerRow: z.int().nonnegative(), columns: z.partialRecord(field, z.string()) })
    .partial()
    .optional(),
  /** All that an earlier release let them say: the heading of the feed ids. */
  idHeading: z.string().optional(),
  /** What the seller has said that their own status words mean. */
  meanings: z.array(z.tuple([z.string(), meaning])).optional(),
});

export type RecordField = z.infer<typeof field>;
export type Meaning = z.infer<typeof meaning>;
export type RecordOptions = z.infer<typeof recordOptions>;
