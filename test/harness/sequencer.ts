// A long file that starts last would leave the other workers idle, and a fresh clone has no record of durations.
import { basename } from 'node:path';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST_FIRST = [
  'contract',
  'real-apps',
  'wordpress',
  'ghost',
  'traps',
  'rightful',
  'faults',
  'flows-duplicates',
  'series',
  'secrets',
  'repeats',
  'listings',
  'flows-rightful',
  'boxes',
  'example',
  'any-site',
  'series-obstacles',
  'simulation',
  'interleavings',
];

/** A worker lives on only while the next file is of its project. The unit files are short, so they fill the gaps at the end. */
const PROJECTS = ['firefox', 'chromium', 'unit'];

function rankOf({ moduleId, project }: TestSpecification) {
  const rank = LONGEST_FIRST.indexOf(basename(moduleId, '.test.ts'));
  return PROJECTS.indexOf(project.name) * 100 + (rank >= 0 ? rank : LONGEST_FIRST.length);
}

export class LongestFirst extends BaseSequencer {
  async sort(files: TestSpecification[]) {
    return (await super.sort(files)).sort((a, b) => rankOf(a) - rankOf(b));
  }
}
