import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { scriptScope } from '../publish/page/scope';

// Runs ahead of the guard on the sites that only a grant of all sites covers.
export default defineUnlistedScript(() => {
  scriptScope.startsAsleep = true;
});
