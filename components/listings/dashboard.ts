import type { AttentionSource } from '../dashboard/attention/sources';
import type { Section } from '../dashboard/sections';

export const sections: Section[] = [];

export const attentionSources: AttentionSource[] = [];
