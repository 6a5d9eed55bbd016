import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { startGuard } from '../publish/page/start';

// Not a WXT content script, whose wrapper announces the extension's id to the page.
export default defineUnlistedScript(startGuard);
