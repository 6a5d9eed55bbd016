import type { JSX } from 'preact';
import type { Task } from '../../../components/dashboard/parts/task';
import { hostOf, needsHttps, withHttps } from '../../../core/webhook-address';
import { patternOf } from '../../../history/data/access';
import { t } from '../../../locales/translate';
import { requestServiceAccess } from '../../../runtime/service-hosts';
import { changeAddress } from '../background/channels';
import { type Channel, dataIn } from '../model/model';

async function switchToHttps({ id, address = '' }: Channel): Promise<void> {
  const secure = withHttps(address);
  if (!(await requestServiceAccess([patternOf(secure)], dataIn('alert')))) {
    throw new Error(t('alertsNotAllowed', hostOf(secure)));
  }
  await changeAddress(id, secure);
}

/** For a webhook that an earlier release let in over plain HTTP. Its address is never shown, so it cannot be edited. */
export function HttpsButton({ channel, task }: { channel: Channel; task: Task }): JSX.Element | null {
  return needsHttps(channel.address ?? '') ? (
    <button type="button" class="primary" onClick={() => task.write(() => switchToHttps(channel))}>
      {t('alertsUseHttps')}
    </button>
  ) : null;
}
