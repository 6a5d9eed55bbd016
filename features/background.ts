import { addGuardHooks } from '../publish/background/hooks';
import { serveCommands } from '../runtime/commands';
import { addJobSource } from '../runtime/jobs';
import type { Feature } from './feature';
import { ofFeatures } from './index';

const found = import.meta.glob<Feature>('./*/background/feature.ts', { eager: true, import: 'feature' });

export function startFeatures(jobDelayMs: number): void {
  for (const { listen, jobSources = [], commands = {}, guardHooks = {} } of ofFeatures(found)) {
    listen?.();
    for (const source of jobSources) addJobSource(source, jobDelayMs);
    serveCommands(commands);
    addGuardHooks(guardHooks);
  }
}
