import { z } from 'zod';
import { ENCODINGS } from '../../../history/files/text';

const meaning = z.enum(['wanted', 'withdrawn']);

export const recordOptions = z.object({
  encoding: z.enum(ENCODINGS).optional(),
  /** The column of feed ids, where its heading is not a usual one or another column has a likelier one. */
  idHeading: z.string().optional(),
  /** What the seller has said that their own status words mean. */
  meanings: z.array(z.tuple([z.string(), meaning])).optional(),
});

export type Meaning = z.infer<typeof meaning>;
export type RecordOptions = z.infer<typeof recordOptions>;
