import { fetchText } from '../../../core/http';
import { hasServiceAccess } from '../../../runtime/service-hosts';
import { API_DATA, API_ORIGIN, connect } from '../model/api/connection';
import { AvitoApi } from '../model/api/endpoints';
import { ProblemError } from '../model/problem';
import { atomically, load, save } from './store';

/** Only one job of this feature runs at a time, so the stored pace has one writer. */
export async function openApi(): Promise<AvitoApi> {
  const [credentials, session = {}] = await Promise.all([load('credentials'), load('session')]);
  if (!credentials) throw new ProblemError('credentials');
  if (!(await hasServiceAccess([`${API_ORIGIN}/*`], API_DATA))) throw new ProblemError('no-access');
  const keep = (): Promise<void> =>
    atomically(async () => {
      // A token must not outlive the keys that it was given for.
      if ((await load('credentials'))?.secret === credentials.secret) await save('session', session);
    });
  return new AvitoApi(connect({ credentials, session, save: keep, send: fetchText, now: () => Date.now() }));
}
