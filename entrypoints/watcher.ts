import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startWatcher } from '../publish/watcher/start';

// With no global name, the script leaves no variable in the page.
export default defineUnlistedScript({ globalName: false, main: startWatcher });
