// What a backup's rows must look like. Fields that are not named here are kept as they are.
import { z } from 'zod';
import type {
  Attempt,
  AuditAction,
  AuditRow,
  ListStatus,
  PlatformRecord,
  Post,
  PostSketch,
  ReadProblem,
  RepeatingTitle,
} from '../../core/model';
import { POST_STATES } from '../../core/model';

/** A time beyond this cannot be shown as a date. */
const time = z.number().min(-8.64e15).max(8.64e15);
const text = z.string();
/** The set of tokens grows between releases without a new format, so only their shape is checked. */
const token = <Token extends string>(): z.ZodType<Token> =>
  z.custom<Token>((value) => typeof value === 'string' && /^[a-z-]+$/.test(value));
/** A name, or a kind of site and its address. */
export const platformId = text.refine((id) => {
  const [kind, address] = id.split(/:(.*)/s);
  return Boolean(kind) && (address === undefined || (/^https?:/.test(address) && URL.canParse(address)));
}, 'Expected a platform');
const owner = { platform: platformId, account: text };
const identity = { id: text.min(1), title: text, draftId: text.optional(), qualifier: text.optional() };

export const postRecord: z.ZodType<Post> = z.looseObject({
  ...owner,
  ...identity,
  url: text,
  state: z.enum(POST_STATES),
  source: z.enum(['platform', 'person', 'import']),
  keys: z.array(text),
  stem: text.optional(),
  place: text.optional(),
  reason: text.optional(),
  attemptId: text.optional(),
  at: time,
  appearedAt: time,
  publishedAt: time.optional(),
  listedAt: time.optional(),
  reviewSince: time.optional(),
  checkAt: time.optional(),
  earlierAttempts: z.array(text).optional(),
  otherIds: z.array(text).optional(),
  otherTitles: z.array(text).optional(),
});

const sketch = z.base64().max(4_000);

export const sketchRecord: z.ZodType<PostSketch> = z.looseObject({
  platform: platformId,
  id: text.min(1),
  sketch,
  anchors: z.array(z.number()).max(100),
});

export const repeatingTitleRecord: z.ZodType<RepeatingTitle> = z.looseObject({
  platform: platformId,
  key: text.min(1),
});

export const attemptRecord: z.ZodType<Attempt> = z.looseObject({
  ...owner,
  ...identity,
  state: z.enum([
    'submitting',
    'submitted',
    'unconfirmed',
    'in-review',
    'scheduled',
    'confirmed',
    'rejected',
    'failed',
    'not-sent',
    'sent',
    'released',
  ]),
  editorId: text,
  editorUrl: text,
  body: text,
  sketch: sketch.optional(),
  repeats: z.number(),
  openedAt: time,
  pressedAt: time,
  changedAt: time,
  nextReadAt: time.optional(),
  request: z.looseObject({ id: text, url: text, at: time }).optional(),
  reply: z.looseObject({ status: z.number(), at: time }).optional(),
  pageError: z.looseObject({ text, refusal: z.boolean() }).optional(),
  lastRead: z.looseObject({ at: time, problem: token<ReadProblem>().optional() }).optional(),
  post: z.looseObject({ id: text, url: text, reason: text.optional() }).optional(),
});

export const auditRecord: z.ZodType<AuditRow> = z.looseObject({
  ...owner,
  at: time,
  action: token<AuditAction>(),
  title: text,
  url: text,
  code: z.literal([0, 1, 5, 6, 7]),
  note: text,
  attemptId: text.optional(),
});

export const listRecord: z.ZodType<ListStatus> = z.looseObject({
  ...owner,
  readAt: time.optional(),
  completeAt: time.optional(),
  problem: token<ReadProblem>().optional(),
});

export const platformRecord: z.ZodType<PlatformRecord> = z.looseObject({
  id: platformId,
  usedAt: time.optional(),
  account: text.optional(),
  accountNames: z.record(text, text).optional(),
  off: z.boolean().optional(),
});

export const settingsRecord: z.ZodType<object> = z.looseObject({
  id: z.literal('settings'),
  refreshTime: z.iso.time({ precision: -1 }).optional(),
  contractOnPassive: z.boolean().optional(),
});

/** Where a value went wrong and how, in the library's words. */
export function firstIssue({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
}
