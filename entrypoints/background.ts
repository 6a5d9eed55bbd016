import '../features/tables';
import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { startFeatures } from '../features/background';
import { historyCommands, historyJobSources } from '../history/background';
import { onPostsRead } from '../history/lists/page';
import { setTabReader } from '../history/reader';
import { onSitesChanged, registerAddedSites } from '../publish/background/added-sites';
import { settleAttempts } from '../publish/background/attempts';
import { updateBadge } from '../publish/background/badge';
import { guardCommands } from '../publish/background/commands';
import { forgetTab, resume, updateUnlessEditing } from '../publish/background/lifecycle';
import { readBackJobs } from '../publish/background/read-back';
import { onFailure, onReply, onRequest, WATCHED } from '../publish/background/requests';
import { route } from '../publish/background/router';
import { readThroughTab } from '../publish/background/tab-reader';
import { pushViews } from '../publish/background/views';
import { announceChange, onChange } from '../runtime/changes';
import { serveCommands } from '../runtime/commands';
import { addJobSource } from '../runtime/jobs';
import { forgetServiceOrigins } from '../runtime/service-hosts';
import { onInstalled } from '../runtime/welcome';

/** Keeps work that nobody waits for from competing with a read-back. */
const UNHURRIED_MS = 150;

// Listeners are added at once and unconditionally: that is what wakes a sleeping worker.
export default defineBackground(() => {
  setTabReader(readThroughTab);
  onPostsRead(settleAttempts);

  addJobSource(readBackJobs);
  onChange(pushViews);
  for (const source of historyJobSources) addJobSource(source, UNHURRIED_MS);
  onChange(updateBadge, UNHURRIED_MS);

  serveCommands(guardCommands);
  serveCommands(historyCommands);
  browser.runtime.onMessage.addListener(route);
  browser.webRequest.onBeforeRequest.addListener(onRequest, WATCHED, ['requestBody']);
  browser.webRequest.onHeadersReceived.addListener(onReply, WATCHED);
  browser.webRequest.onErrorOccurred.addListener(onFailure, WATCHED);
  browser.tabs.onRemoved.addListener(forgetTab);
  browser.alarms.onAlarm.addListener(announceChange);
  browser.runtime.onStartup.addListener(announceChange);
  browser.runtime.onInstalled.addListener(onInstalled);
  browser.runtime.onUpdateAvailable.addListener(updateUnlessEditing);
  // The list of service hosts is kept there.
  browser.storage.local.onChanged.addListener(({ serviceOrigins }) => void (serviceOrigins && onSitesChanged()));
  browser.permissions.onAdded.addListener(onSitesChanged);
  browser.permissions.onRemoved.addListener(({ origins = [] }) =>
    forgetServiceOrigins(origins).then(registerAddedSites),
  );

  startFeatures(UNHURRIED_MS);

  void resume().finally(announceChange);
});
