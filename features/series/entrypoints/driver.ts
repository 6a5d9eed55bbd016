import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import type { DriverScope } from '../model/driver';
import { createDriver } from '../page/driver';

// Loaded only into a tab that a schedule has opened, just before it presses.
export default defineUnlistedScript(() => {
  (globalThis as DriverScope).publishOnceDriver ??= createDriver();
});
