import type { OrientRequest, StudyOverview } from '../../preload/contract.ts';

export const QUESTIONS = {
  set: { title: 'Orient a whole set', detail: 'Every correlated pair among the traits' },
  around: { title: 'What is upstream or downstream?', detail: 'One trait against all the others' },
  between: { title: 'Which of these drive those?', detail: 'Such as genes against clinical traits' },
  pair: { title: 'Does A drive B?', detail: 'One pair, tested in both directions' },
};

/** A new analysis as it is being put together. */
export class Question {
  kind = $state<keyof typeof QUESTIONS>('set');
  looking = $state<'downstream' | 'upstream'>('downstream');
  /** The traits of each question, kept apart so that trying another question loses nothing. */
  traits = $state({ set: [], around: [], drivers: [], responders: [], a: [], b: [] } as Record<string, string[]>);
  anchors = $state<{ trait: string[]; markers: string[] }[]>([]);
  where = $state<NonNullable<OrientRequest['where']>>([]);
  /** Sample attributes and traits to regress out. */
  groups = $state<string[]>([]);
  numbers = $state<string[]>([]);
  settings = $state<OrientRequest>({ preset: 'default' });
  private readonly sex: string[];

  constructor({ attributes }: StudyOverview) {
    this.sex = attributes
      .filter(({ name, labels }) => name === 'sex' && labels && labels.length > 1)
      .map(({ name }) => name);
    this.groups = this.sex;
  }

  get complete(): boolean {
    const { set, around, drivers, responders, a, b } = this.traits;
    const needs = {
      set: set.length !== 1,
      around: around.length > 0,
      between: drivers.length + responders.length > 0,
      pair: a.length + b.length === 2,
    };
    return needs[this.kind];
  }

  usePreset(preset: OrientRequest['preset']): void {
    this.settings = { preset, title: this.settings.title, minCor: this.settings.minCor, seed: this.settings.seed };
    this.groups = preset === 'paper' ? [] : this.sex;
  }

  request(): OrientRequest {
    const { set, around, drivers, responders, a, b } = this.traits;
    const scope = {
      set: { among: set },
      around: this.looking === 'downstream' ? { from: around } : { to: around },
      between: { from: drivers, to: responders },
      pair: { from: a, to: b },
    }[this.kind];
    // A field left empty means its default.
    const given = Object.entries({ ...scope, ...this.settings }).filter(
      ([, value]) => value !== null && value !== '' && !(Array.isArray(value) && value.length === 0),
    );
    return {
      ...Object.fromEntries(given),
      minCor: this.settings.minCor ?? (this.kind === 'pair' ? null : 0.3),
      where: this.where,
      adjust: [
        ...this.groups.filter((name) => !this.where.some(({ attribute }) => attribute === name)),
        ...this.numbers,
      ],
      anchors: this.anchors.flatMap(({ trait, markers }) =>
        trait.flatMap((name) => markers.map((marker) => ({ trait: name, marker }))),
      ),
    };
  }
}
