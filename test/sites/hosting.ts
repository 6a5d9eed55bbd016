// Gives each ordinary site host names of its own, so that nothing that the guard learns of one bears on the next.
import type { Host, Incoming } from '../simulators/types';
import { type Description, PLAIN } from './description';
import { OrdinarySite } from './site';

/** Covers neither a site's sibling host nor a site that is added with `granted: false`. */
export const SITES_PATTERN = 'https://*.www.sites.example/*';

export const isGranted = ({ origin }: OrdinarySite) => origin.endsWith('.www.sites.example');

let added = 0;

export class Hosting implements Host {
  readonly hosts: string[] = [];
  readonly #sites = new Map<string, OrdinarySite>();

  add(description: Partial<Description> = {}, { granted = true } = {}) {
    const name = `s${added++}`;
    const [own, sibling] = [`${name}.${granted ? 'www' : 'other'}.sites.example`, `${name}.api.sites.example`];
    const site = new OrdinarySite({ ...PLAIN, ...description }, `https://${own}`, `https://${sibling}`);
    this.hosts.push(own, sibling);
    for (const host of [own, sibling]) this.#sites.set(host, site);
    return site;
  }

  handle(request: Incoming) {
    return this.#sites.get(request.url.hostname).handle(request);
  }

  onSocketMessage(url: URL, message: string) {
    this.#sites.get(url.hostname).onSocketMessage?.(message);
  }
}
