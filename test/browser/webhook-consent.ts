import { type Session, until } from '../harness';
import { dashboard } from './dashboard-page';

/** Firefox sends nothing to a webhook that a test has stored until the user consents to the data. */
export async function consentToWebhooks(session: Session): Promise<void> {
  if (session.name !== 'firefox') return;
  const ui = dashboard(await session.openExtensionPage('options.html#attention'));
  await ui.click('Allow access');
  await until(async () => !(await ui.text()).includes('Alerts cannot reach'), 'the consent');
  await ui.page.close();
}
