import { join } from 'node:path';
import { defineConfig } from 'wxt';
import { localeFiles } from './locales/assemble';
import { BUILT_IN_ORIGINS } from './platforms/support/lookup';

export default defineConfig({
  manifestVersion: 3,
  imports: false,
  vite: () => ({
    oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
    // The encoding sniffer would bring decoders of its own into every editor. This build of them uses the browser's.
    resolve: { alias: { '@exodus/bytes/encoding-lite.js': '@exodus/bytes/encoding-browser.js' } },
  }),
  zip: { excludeSources: ['examples/profile/**'] },
  hooks: {
    'build:publicAssets': (wxt, files) => {
      files.push(...localeFiles(join(wxt.config.root, 'locales')));
    },
  },
  manifest: ({ browser }) => ({
    name: '__MSG_extensionName__',
    description: '__MSG_extensionDescription__',
    default_locale: 'en',
    // Each is explained in docs/privacy.md.
    permissions: [
      'activeTab',
      'alarms',
      'declarativeNetRequestWithHostAccess',
      'notifications',
      'scripting',
      'storage',
      'unlimitedStorage',
      'webRequest',
    ],
    host_permissions: BUILT_IN_ORIGINS,
    optional_host_permissions: ['*://*/*'],
    content_scripts: [{ matches: BUILT_IN_ORIGINS, js: ['guard.js'], run_at: 'document_start', all_frames: true }],
    ...(browser === 'firefox'
      ? {
          browser_specific_settings: {
            gecko: {
              id: 'publish-once@extension',
              // The first in which a content script can use constructed style sheets.
              strict_min_version: '153.0',
              data_collection_permissions: { required: ['none'] },
            },
          },
        }
      : { minimum_chrome_version: '123' }),
  }),
});
