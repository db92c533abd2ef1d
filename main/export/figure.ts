// A result's network as it is arranged, or as asked for, with the legend that a paper needs.
import { networkPicture } from '../../engine/figures/networkPicture.ts';
import { sceneOf, type Network } from '../../engine/figures/networkScene.ts';
import { PAPER } from '../../engine/figures/palette.ts';
import { PAGE_FRAME, type Picture } from '../../engine/figures/svg.ts';
import { counted, formatCount, listed, formatRange } from '../../engine/words/numbers.ts';
import { UserError } from '../../engine/words/userError.ts';
import { STATUS_WORDS, STATUSES } from '../../engine/words/validation.ts';
import { BARS, isArrow } from '../../engine/words/verdicts.ts';
import { cmstQueryOf, networkQueryOf } from '../../engine/words/views.ts';
import type { ExportOptions, MappingView, ResultView } from '../../preload/contract.ts';
import type { MappingResult } from '../analyses/mapping/result.ts';
import { viewOf } from '../analyses/orient/info.ts';
import { network } from '../analyses/orient/networkViews.ts';
import { OrientResult } from '../analyses/orient/result.ts';
import { listValidations } from '../project/validations.ts';

type Result = OrientResult | MappingResult;
type View = ResultView | MappingView;

function chosenView(result: Result, { view: name, filter, calls, look = {} }: ExportOptions): View {
  const current = result instanceof OrientResult ? viewOf(result) : result.view();
  const saved = current.saved.find((own) => own.name.toLowerCase() === name?.toLowerCase());
  if (name !== undefined && !saved) {
    const remedy =
      current.saved.length > 0
        ? `It has ${listed(
            current.saved.map((own) => own.name),
            20,
          )}.`
        : 'Save one in the window first.';
    throw new UserError({ message: `This analysis has no view named "${name}".`, remedy });
  }
  if (look.overlay && !listValidations(result.db, result.record.id).some(({ id }) => id === look.overlay))
    throw new UserError({
      message: `Analysis ${result.record.id} has no validation ${look.overlay}.`,
      remedy: '"lodestone validate" lists those that it has.',
    });
  const refiltered = (filter ?? calls) && {
    asAsked: false,
    hideExplained: false,
    search: '',
    overview: true,
    expanded: [],
    ...filter,
    ...calls,
  };
  const given = Object.fromEntries(
    Object.entries<unknown>({ ...refiltered, ...look }).filter(([, value]) => value !== undefined),
  );
  // Names of other lengths, or other nodes, need other places.
  const rearranged = Object.keys(given).some((key) => key !== 'overlay') && { positions: {} };
  return { ...current, ...saved?.view, ...given, ...rearranged } as View;
}

/** The selection is no part of a figure. */
async function networkIn(result: Result, view: View): Promise<Network> {
  if (result instanceof OrientResult) return network(result, { ...networkQueryOf(view as ResultView), selected: null });
  return (await result.pairs({ ...cmstQueryOf(view as MappingView), selected: null, start: 0, count: 0 })).network;
}

function legendText(
  result: Result,
  view: View,
  { of, edges, nodes, anchors, overlay, shown, matching }: Network,
  sampleCounts: Int32Array,
): string {
  const drawn = edges.filter(({ visible }) => visible);
  const count = (test: (edge: (typeof drawn)[number]) => boolean): number => drawn.filter(test).length;
  const traits = new Set(drawn.flatMap(({ source, target }) => [source, target]));
  const samples = formatRange([...traits].map((trait) => sampleCounts[trait]));
  const [supported, suggestive, plain] = [
    count(({ verdict }) => verdict === 'supported'),
    count(({ verdict }) => verdict === 'suggestive'),
    count(({ verdict }) => !isArrow(verdict)),
  ];
  const least = 'minOca' in view ? Math.max(view.minOca, BARS.oca) : 0;
  const marks = ['a tick', 'a cross', 'an open diamond', 'no mark'];
  const sentences = [
    `${result.record.title.replace(/[^.?]$/, '$&.')} The network joins ${counted(traits.size, 'trait')} measured in ${samples} samples${shown < matching ? `, and shows ${formatCount(shown)} of the ${counted(matching, 'edge')} that qualify` : ''}.`,
    'Arrows point from the inferred driver to the responder.',
    of === 'orient'
      ? `Their colour gives LEO.NB.OCA, the log10 ratio of the model's p-value to that of its best rival (${least} or more).`
      : "Their colour gives −log10 of the causal model selection test's p-value.",
    of === 'orient' &&
      supported > 0 &&
      `Solid arrows (${formatCount(supported)}) are supported: both traits have a significant anchor and every check passes.`,
    suggestive > 0 &&
      `Dashed arrows (${formatCount(suggestive)}) are suggestive: the direction fits best, but a check fails.`,
    view.minConfidence > 0 && `Only edges with a confidence of ${view.minConfidence} or more are drawn.`,
    'verdicts' in view && !view.verdicts.includes('suggestive') && 'Suggestive arrows are left out.',
    plain > 0 && `Grey lines (${formatCount(plain)}) join traits whose direction could not be told.`,
    count(({ verdict, r }) => isArrow(verdict) && r < 0) > 0 && 'A circled minus marks a negative correlation.',
    count(({ onCycle }) => onCycle) > 0 && 'A circled loop marks an arrow on a cycle.',
    anchors.length > 0 && 'Grey boxes are the genetic markers used as anchors.',
    nodes.some(({ hiddenEdges }) => hiddenEdges > 0) &&
      "A number after a plus counts a trait's edges that are not drawn.",
    nodes.some(({ group }) => group) &&
      `Fill colours and brackets give each trait's ${view.colourBy === 'module' ? 'module' : "gene's chromosome"}.`,
    'hideExplained' in view && view.hideExplained && 'Arrows that a longer path explains are left out.',
    overlay &&
      `Against ${overlay.title}: ${STATUSES[overlay.kind].map((status, i) => `${marks[i]}, ${STATUS_WORDS[status].label.toLowerCase()} (${count((edge) => edge.status === i)})`).join('; ')}.`,
    overlay &&
      view.hiddenStatuses.length > 0 &&
      `Arrows that are ${listed(view.hiddenStatuses.map((status) => STATUS_WORDS[status].label.toLowerCase()))} are left out.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

export interface NetworkFigure {
  legend: string;
  shown: number;
  matching: number;
  draw(): Promise<Picture>;
}

/** Null where there is nothing to draw. */
export async function networkFigure(result: Result, options: ExportOptions): Promise<NetworkFigure | null> {
  if (result.record.kind === 'scan') return null;
  const view = chosenView(result, options);
  const drawn = await networkIn(result, view);
  if (drawn.shown === 0) return null;
  return {
    legend: legendText(result, view, drawn, await result.sampleCounts()),
    shown: drawn.shown,
    matching: drawn.matching,
    async draw() {
      const scene = sceneOf(drawn, PAPER.ramp);
      const arranged = scene.nodes.every(({ id }) => id in view.positions);
      return networkPicture(
        drawn,
        arranged
          ? view.positions
          : await result.pool.run('layOutNetwork', { ...scene, layout: view.layout, frame: PAGE_FRAME }),
      );
    },
  };
}
