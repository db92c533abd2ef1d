// The shapes of what the window sends, which is not trusted.
import { z } from 'zod';
import { fileChoices, readingOptions } from '../engine/formats/options.ts';
import { LONGEST_NOTE } from '../engine/words/notes.ts';
import { FIGURE_WIDTH_MM } from '../engine/figures/svg.ts';
import type { Calls, Place } from '../preload/contract.ts';
import {
  index,
  minConfidence,
  verdicts,
  part,
  layout,
  look,
  statuses,
  callFilter,
  sort,
  mappingView,
  resultView,
} from './analyses/views.ts';

const shuffles = z.int().min(19).max(100_000);
const edge = z.tuple([index, index]);
const paging = { start: index, count: index.max(1000) };
const dataList = z.enum(['samples', 'markers', 'traits']);
const drawing = { ...part, ...look.pick({ colourBy: true, overlay: true }).shape, selected: index.nullable() };
const widthMm = z.number().min(FIGURE_WIDTH_MM.least).max(FIGURE_WIDTH_MM.most);
const size = z.object({ width: z.number().positive(), height: z.number().positive() });

export const edgeFilter = z.object({
  verdicts,
  minOca: z.number(),
  minConfidence: minConfidence.optional(),
  trait: index.nullish(),
  asAsked: z.boolean().optional(),
  hideExplained: z.boolean().optional(),
  statuses,
});
export const exportOptions = z.object({
  filter: edgeFilter.optional(),
  calls: callFilter.optional(),
  originalScores: z.boolean().optional(),
  notes: z.boolean().optional(),
  logs: index.max(5000).optional(),
  view: z.string().optional(),
  look: look.extend({ withAnchors: z.boolean() }).partial().optional(),
  widthMm: widthMm.optional(),
});
export const permutations = z.object({ permutations: shuffles.optional() });
export const importRequest = z.object({
  files: z.array(fileChoices.extend({ path: z.string() })),
  options: readingOptions,
});
export const place: z.ZodType<Place> = z.union([index, dataList, z.enum(['checks', 'notes', 'history'])]);
export const naming = z.object({ title: z.string().trim().min(1, 'It is empty').max(200) });
export const writing = z.object({
  text: z.string().trim().min(1, 'It is empty').max(LONGEST_NOTE),
  author: z.string().trim().max(100).default(''),
});
const deletable = z.tuple([z.object({ of: z.enum(['analysis', 'validation', 'note']), id: index })]);
const noteSubject = z.union([z.object({ analysis: index }), z.object({ traits: z.array(z.string()).min(1).max(2) })]);
const comparison = z.object({ first: index, second: index, withSuggestive: z.boolean() });
export const exclusionChanges = z
  .array(z.object({ sample: z.string(), reason: z.string().trim().min(1).max(1000).nullable() }))
  .min(1);

export const callArguments: Record<keyof Calls, z.ZodType<unknown[]>> = {
  project: z.tuple([]),
  peekProject: z.tuple([z.string()]),
  leaveProject: z.tuple([]),
  previewImport: z.tuple([importRequest]),
  dataPage: z.tuple([
    z.object({
      of: dataList,
      search: z.string(),
      sort: z.object({ column: z.string(), descending: z.boolean() }).nullish(),
      ...paging,
    }),
  ]),
  dataDetail: z.tuple([dataList, z.string()]),
  checks: z.tuple([]),
  excludeSamples: z.tuple([exclusionChanges]),
  searchNames: z.tuple([z.enum(['traits', 'markers']), z.string()]),
  matchNames: z.tuple([z.enum(['traits', 'markers']), z.array(z.string())]),
  // Settings are checked where they are defined.
  buildModules: z.tuple([z.unknown()]),
  runAnalysis: z.tuple([z.string(), z.unknown()]),
  forecast: z.tuple([z.string(), z.unknown()]),
  discardInterrupted: z.tuple([z.string()]),
  simulate: z.tuple([z.unknown()]),
  openSimulation: z.tuple([z.unknown()]),
  exportSimulation: z.tuple([]),
  rerun: z.tuple([index]),
  verify: z.tuple([index]),
  changedOutside: z.tuple([]),
  renameAnalysis: z.tuple([index, z.string()]),
  duplicateAnalysis: z.tuple([index]),
  delete: deletable,
  restore: deletable,
  emptyBin: z.tuple([]),
  history: z.tuple([]),
  addNote: z.tuple([noteSubject, z.string(), z.string()]),
  editNote: z.tuple([index, z.string()]),
  compare: z.tuple([comparison, paging.start, paging.count]),
  exportComparison: z.tuple([comparison]),
  sendCopy: z.tuple([
    z.object({
      analyses: z.array(index).optional(),
      withoutNotes: z.boolean().optional(),
      asItIs: z.boolean().optional(),
    }),
  ]),
  openManual: z.tuple([z.string().regex(/^[a-z-]*$/)]),
  cancel: z.tuple([index]),
  result: z.tuple([index]),
  network: z.tuple([
    index,
    z.object({ ...drawing, overview: z.boolean(), filter: edgeFilter, withAnchors: z.boolean() }),
  ]),
  pairPage: z.tuple([index, z.object({ filter: edgeFilter, sort, ...paging })]),
  heatmap: z.tuple([index, z.union([z.array(index), edgeFilter])]),
  networkFit: z.tuple([index, z.array(index), z.boolean()]),
  evidence: z.tuple([index, index, z.looseObject({}).optional()]),
  findPair: z.tuple([index, z.array(z.string()).length(2)]),
  lodCurves: edge,
  points: edge,
  robustness: edge,
  stability: edge,
  permutation: z.tuple([index, index, shuffles]),
  compareMethods: edge,
  mappingInfo: z.tuple([index]),
  scanCurve: z.tuple([index, z.string()]),
  mediation: z.tuple([index, z.string(), z.string(), z.number()]),
  locusEffect: z.tuple([index, z.string(), z.string(), z.number()]),
  cmstPage: z.tuple([index, callFilter.extend({ ...drawing, ...paging })]),
  cmstEvidence: edge,
  validate: z.tuple([index, z.unknown()]),
  validations: z.tuple([index]),
  statuses: z.tuple([index, index, z.array(index)]),
  layOut: z.tuple([
    z.object({
      nodes: z.array(size.extend({ id: z.string(), isAnchor: z.boolean() })).max(10_000),
      edges: z.array(z.object({ source: z.string(), target: z.string() })).max(10_000),
      layout,
      frame: size,
    }),
  ]),
  manuscript: z.tuple([index]),
  saveFigure: z.tuple([
    z.object({
      name: z.string(),
      format: z.enum(['svg', 'pdf', 'png']),
      content: z.string(),
      widthMm,
      heightMm: z.number().positive(),
      dpi: z.number().min(36).max(2400),
    }),
  ]),
  copyText: z.tuple([z.string()]),
  choosePath: z.tuple([z.enum(['file', 'project'])]),
  savePlace: z.tuple([place]),
  saveView: z.tuple([index, z.union([resultView, mappingView])]),
  recentProjects: z.tuple([]),
  openExample: z.tuple([]),
  openProject: z.tuple([z.string().nullable()]),
  chooseModuleList: z.tuple([]),
  chooseFiles: z.tuple([]),
  acceptImport: z.tuple([]),
  exportAnalysis: z.tuple([index, z.enum(['xlsx', 'csv', 'graphml', 'txt']), exportOptions]),
};
