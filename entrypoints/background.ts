import '../features/tables';
import browser from 'webextension-polyfill';
import { defineBackground } from 'wxt/utils/define-background';
import { startFeatures } from '../features/background';
import { historyCommands, historyJobSources } from '../history/background';
import { updateBadge } from '../publish/background/badge';
import { startGuard } from '../publish/background/start';
import { announceChange, onChange } from '../runtime/changes';
import { serveCommands } from '../runtime/commands';
import { addJobSource } from '../runtime/jobs';
import { onInstalled } from '../runtime/welcome';

/** Keeps work that nobody waits for from competing with a read-back. */
const UNHURRIED_MS = 150;

// Listeners are added at once and unconditionally: that is what wakes a sleeping worker.
export default defineBackground(() => {
  for (const source of historyJobSources) addJobSource(source, UNHURRIED_MS);
  onChange(updateBadge, UNHURRIED_MS);

  serveCommands(historyCommands);
  browser.alarms.onAlarm.addListener(announceChange);
  browser.runtime.onStartup.addListener(announceChange);
  browser.runtime.onInstalled.addListener(onInstalled);

  startFeatures(UNHURRIED_MS);

  void startGuard().finally(announceChange);
});
