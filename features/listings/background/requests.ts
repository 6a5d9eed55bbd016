import { z } from 'zod';
import { db } from '../../../runtime/database';
import { queueWebhook } from '../../../runtime/outbox';
import { mayStart, OPEN_STATES, startRecovery } from '../model/recovery';
import { amend, atomically, load } from './store';

export const listingsRequest = z.discriminatedUnion('type', [
  z.object({ type: z.literal('recover'), ids: z.array(z.string()) }),
  z.object({ type: z.literal('check') }),
  z.object({ type: z.literal('upload'), takesDown: z.int().nonnegative() }),
  z.object({ type: z.literal('cancel-upload') }),
  z.object({ type: z.literal('acknowledge'), id: z.string() }),
]);

export type ListingsRequest = z.infer<typeof listingsRequest>;

/** Only what a whole comparison found can be recovered, whatever ids are asked for. */
async function recover(ids: string[]): Promise<void> {
  const [setup, status, report] = await Promise.all([load('setup'), load('status'), load('report')]);
  if (!report || !status?.last?.hasReport) return;
  const asked = new Set(ids);
  const found = report.differences.filter(({ id }) => asked.has(id));
  const earlier = await db.recoveries.bulkGet(found.map(({ id }) => id));
  const now = Date.now();
  const started = found.filter((each, at) => mayStart(each, earlier[at])).map((each) => startRecovery(each, now));
  await db.recoveries.bulkPut(started);
  const absent = started.filter(({ state }) => state === 'awaiting-feed').map(({ id }) => id);
  if (absent.length > 0 && setup?.webhook) {
    await queueWebhook(`include ${now} ${absent[0]}`, setup.webhook, { event: 'avito.include-in-feed', ids: absent });
  }
}

export function handleRequest(asked: ListingsRequest): Promise<unknown> {
  return atomically(async (): Promise<unknown> => {
    switch (asked.type) {
      case 'recover':
        return recover(asked.ids);
      case 'check':
        return db.recoveries.where('state').anyOf(OPEN_STATES).modify({ checkAt: Date.now() });
      case 'upload':
        return amend('upload', { asked: { takesDown: asked.takesDown }, dueAt: Date.now(), problem: undefined });
      case 'cancel-upload':
        return amend('upload', { asked: undefined, dueAt: undefined });
      case 'acknowledge':
        return db.recoveries.update(asked.id, { acknowledged: true });
    }
  });
}
