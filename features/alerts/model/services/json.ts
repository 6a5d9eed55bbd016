import { webUrl } from '../text';
import type { Service } from './service';

/** Any other address. Chat services read a field called `text` as markup that can ping, so none has that name. */
export const json: Service = {
  request: async ({ key, level, heading, text, url, raisedAt }, { address }) => ({
    url: address,
    json: { source: 'publish-once', key, level, heading, detail: text, url: webUrl(url), at: new Date(raisedAt) },
  }),
};
