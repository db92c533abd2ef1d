// How a result is being looked at. A project file keeps this, and is not trusted to have it right.
import { z } from 'zod';
import { CALLS } from '../../engine/words/cmst.ts';
import { SORT_FIELDS } from '../../engine/words/columns.ts';
import { STATUSES } from '../../engine/words/validation.ts';
import { VERDICTS } from '../../engine/words/verdicts.ts';
import type { MappingView, NetworkView, ResultView, WithSaved } from '../../preload/contract.ts';

export const index = z.int().min(0);
export const minConfidence = z.number().min(0).max(1);
export const verdicts = z.array(z.enum(VERDICTS));
export const part = { expanded: z.array(index).max(1000), whole: z.boolean() };
const colourBy = z.enum(['module', 'chromosome']).nullable();
export const layout = z.enum(['layered', 'force', 'circle']);
export const look = z.object({ layout, colourBy, overlay: index.nullable(), whole: z.boolean() });
const statusList = z.array(z.enum([...STATUSES.replication, ...STATUSES.known]));
export const statuses = z.object({ validation: index, hidden: statusList }).optional();
const networkView = look.extend({
  ...part,
  minConfidence,
  hiddenStatuses: statusList,
  positions: z.record(z.string(), z.object({ x: z.number(), y: z.number() })),
  page: index,
});
export const callFilter = z.object({
  calls: z.array(z.enum(CALLS)),
  search: z.string(),
  minConfidence: minConfidence.optional(),
  statuses,
});
export const sort = z.object({ field: z.enum(SORT_FIELDS), descending: z.boolean() }).nullable();

function withSaved<View>(view: z.ZodType<View>): z.ZodType<WithSaved<View>> {
  return view.and(z.object({ saved: z.array(z.object({ name: z.string(), view })) }));
}

export const resultView: z.ZodType<ResultView> = withSaved(
  networkView.extend({
    overview: z.boolean(),
    verdicts,
    minOca: z.number(),
    asAsked: z.boolean(),
    hideExplained: z.boolean(),
    withAnchors: z.boolean(),
    tab: z.enum(['Network', 'Heatmap', 'Whole-network fit', 'Validation', 'Settings and methods']),
    selectedPair: index.nullable(),
    selectedTrait: index.nullable(),
    sort,
  }),
);
export const mappingView: z.ZodType<MappingView> = withSaved(
  networkView.extend({
    ...callFilter.pick({ calls: true, search: true }).shape,
    tab: z.string(),
    selected: index.nullable(),
  }),
);

/** How any network is first drawn. */
export function firstLook(): WithSaved<NetworkView> & { saved: never[] } {
  return {
    layout: 'layered',
    colourBy: null,
    overlay: null,
    whole: false,
    minConfidence: 0,
    hiddenStatuses: [],
    expanded: [],
    positions: {},
    page: 0,
    saved: [],
  };
}
