// Gives each ordinary site host names of its own, so that nothing that the guard learns of one bears on the next.
import type { Host, Incoming } from '../simulators/types';
import { type Description, PLAIN } from './description';
import { OrdinarySite } from './site';

/** Covers neither a site's sibling host nor a site that is added with `granted: false`. */
export const SITES_PATTERN = 'https://*.www.sites.example/*';

export const isGranted = ({ origin }: OrdinarySite) => origin.endsWith('.www.sites.example');

export class Hosting implements Host {
  readonly hosts: string[] = [];
  readonly #sites: OrdinarySite[] = [];

  add(description: Partial<Description> = {}, { granted = true } = {}) {
    const name = `s${this.#sites.length}`;
    const [own, sibling] = [`${name}.${granted ? 'www' : 'other'}.sites.example`, `${name}.api.sites.example`];
    const site = new OrdinarySite({ ...PLAIN, ...description }, `https://${own}`, `https://${sibling}`);
    this.hosts.push(own, sibling);
    this.#sites.push(site);
    return site;
  }

  #siteAt({ hostname }: URL) {
    return this.#sites[Number.parseInt(hostname.slice(1), 10)];
  }

  handle(request: Incoming) {
    return this.#siteAt(request.url).handle(request);
  }

  onSocketMessage(url: URL, message: string) {
    this.#siteAt(url).onSocketMessage?.(message);
  }
}
