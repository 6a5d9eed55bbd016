import browser from 'webextension-polyfill';
import { onPostsRead } from '../../history/lists/page';
import { setTabReader } from '../../history/reader';
import { onChange } from '../../runtime/changes';
import { isOwnPage, serveCommands, serveInBackground } from '../../runtime/commands';
import { addJobSource } from '../../runtime/jobs';
import { forgetServiceOrigins } from '../../runtime/service-hosts';
import { onSitesChanged, registerAddedSites } from './added-sites';
import { settleAttempts } from './attempts';
import { guardCommands } from './commands';
import { forgetPrivateWindows, forgettingJobs } from './forgetting';
import { refreshEachTab, refreshResults, setLaterEffects } from './guard';
import { serveGuardScript } from './guard-script';
import { keptTextJobs } from './kept-text';
import { doLater } from './later-effects';
import { forgetTab, resume, updateUnlessEditing } from './lifecycle';
import { pageHandlers } from './page-messages';
import { popupCommands } from './popup-commands';
import { readBackJobs } from './read-back';
import { watchRequests } from './requests';
import { readThroughTab } from './tab-reader';

const UNHURRIED_MS = 300;

/** Adds the guard's listeners at once and unconditionally: that is what wakes a sleeping worker. */
export function startGuard(): Promise<void> {
  setLaterEffects(doLater);
  setTabReader(readThroughTab);
  onPostsRead(settleAttempts);
  addJobSource(readBackJobs);
  addJobSource(keptTextJobs, UNHURRIED_MS);
  addJobSource(forgettingJobs, UNHURRIED_MS);
  onChange(refreshResults);
  onChange(refreshEachTab);

  serveCommands(guardCommands);
  serveCommands(popupCommands);
  serveInBackground(pageHandlers, (sender) => !isOwnPage(sender));
  serveGuardScript();
  watchRequests();
  browser.tabs.onRemoved.addListener(forgetTab);
  browser.tabs.onRemoved.addListener(forgetPrivateWindows);
  browser.windows.onRemoved.addListener(() => forgetPrivateWindows());
  browser.runtime.onUpdateAvailable.addListener(updateUnlessEditing);
  // The list of service hosts is kept there.
  browser.storage.local.onChanged.addListener(({ serviceOrigins }) => void (serviceOrigins && onSitesChanged()));
  browser.permissions.onAdded.addListener(onSitesChanged);
  browser.permissions.onRemoved.addListener(({ origins = [] }) =>
    forgetServiceOrigins(origins).then(registerAddedSites),
  );
  return resume();
}
