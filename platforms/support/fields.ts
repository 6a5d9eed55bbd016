import { z } from 'zod';

/** An id as text. A JSON number that is too large has lost digits, and is refused. */
export const idText: z.ZodType<string> = z.union([z.string().min(1), z.int()]).transform(String);

/** What lies at a path such as `data.draft.id` in a body of any shape. */
export function fieldAt(body: unknown, path: string): unknown {
  return path.split('.').reduce<unknown>((value, name) => Object(value)[name], body);
}
