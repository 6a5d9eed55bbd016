import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { onSitesChanged, registerAddedSites } from '../services/added-sites';
import { updateBadge } from '../services/badge';
import { announceChange, onChange } from '../services/changes';
import { FEATURES } from '../services/features';
import { forgetTab, resume, updateUnlessEditing } from '../services/lifecycle';
import { onFailure, onReply, onRequest, WATCHED } from '../services/requests';
import { route } from '../services/router';
import { runDueWork, startDueReads } from '../services/schedule';
import { forgetServiceOrigins } from '../services/service-hosts';
import { pushViews } from '../services/views';
import { onInstalled } from '../services/welcome';

/** Keeps work that nobody waits for from competing with a read-back. */
const UNHURRIED_MS = 150;

// Listeners are added at once and unconditionally: that is what wakes a sleeping worker.
export default defineBackground(() => {
  onChange(startDueReads);
  onChange(pushViews);
  onChange(() => runDueWork(announceChange), UNHURRIED_MS);
  onChange(updateBadge, UNHURRIED_MS);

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

  for (const feature of Object.values(FEATURES)) feature.listen?.();

  void resume().finally(announceChange);
});
