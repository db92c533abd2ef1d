import type { StylesheetJson } from 'cytoscape';
import { SIDES } from '../../engine/figures/edgeEnds.ts';
import { DASHES, FONT_SIZES } from '../../engine/figures/networkScene.ts';
import { PAPER } from '../../engine/figures/palette.ts';
import { themeColour } from './themeColour.ts';

export function stylesheet(): StylesheetJson {
  const text = { 'font-family': 'Inter Variable', 'font-size': FONT_SIZES.trait, color: themeColour('text') };
  const halo = { 'underlay-color': themeColour('accent'), 'underlay-opacity': 0.25, 'underlay-padding': 7 };
  return [
    {
      selector: 'node',
      style: {
        ...text,
        label: 'data(label)',
        'text-valign': 'center',
        shape: 'round-rectangle',
        'corner-radius': '15',
        width: 'data(width)',
        height: 'data(height)',
        'background-color': themeColour('page'),
        'border-color': themeColour('node'),
        'border-width': 1.3,
        'overlay-opacity': 0,
      },
    },
    {
      selector: 'node.chosen',
      style: { 'background-color': themeColour('chosen'), 'border-color': themeColour('accent'), 'border-width': 2.5 },
    },
    { selector: 'node.fill', style: { 'background-color': 'data(fill)', color: PAPER.text } },
    { selector: 'node.faded', style: { opacity: 0.3 } },
    {
      selector: 'edge',
      style: { 'curve-style': 'bezier', width: 1.5, 'line-color': themeColour('plain'), 'overlay-opacity': 0 },
    },
    {
      selector: 'edge.arrow',
      style: {
        width: 2.6,
        'line-color': 'data(colour)',
        'target-arrow-color': 'data(colour)',
        'target-arrow-shape': 'triangle',
        'arrow-scale': 1.15,
      },
    },
    {
      selector: 'edge[sign != ""]',
      style: {
        ...text,
        label: 'data(sign)',
        'font-weight': 700,
        'text-background-color': themeColour('page'),
        'text-background-opacity': 1,
        'text-background-shape': 'circle',
        'text-border-width': 1,
        'text-border-opacity': 1,
        'text-border-color': themeColour('node'),
        'font-size': 12,
        'text-background-padding': '1px',
      },
    },
    {
      selector: 'edge.cycle',
      style: {
        color: themeColour('second'),
        'text-border-color': themeColour('second'),
        'line-outline-width': 3,
        'line-outline-color': themeColour('second'),
      },
    },
    {
      selector: 'edge.status0, edge.status1',
      style: { color: themeColour('page'), 'text-border-color': themeColour('page'), 'text-background-padding': '2px' },
    },
    { selector: 'edge.status0', style: { 'text-background-color': themeColour('text') } },
    {
      selector: 'edge.status1',
      style: { 'text-background-color': themeColour('bad'), 'text-background-shape': 'rectangle' },
    },
    {
      selector: 'edge.status2',
      style: { 'text-border-width': 0, 'text-background-padding': '0px', 'font-weight': 400 },
    },
    {
      selector: 'node.anchor',
      style: {
        shape: 'rectangle',
        'font-size': FONT_SIZES.anchor,
        color: themeColour('soft'),
        'background-color': themeColour('hover'),
        'border-width': 0,
      },
    },
    {
      selector: 'edge.anchor',
      style: { width: 1, 'target-arrow-shape': 'vee', 'target-arrow-color': themeColour('plain'), events: 'no' },
    },
    ...Object.entries(SIDES).map(([side, [dx, dy]]) => ({
      selector: `edge.${side}`,
      style: { 'source-endpoint': `${50 * dx}% ${50 * dy}%`, 'target-endpoint': `${-50 * dx}% ${-50 * dy}%` },
    })),
    { selector: 'edge.dashed', style: { 'line-style': 'dashed', 'line-dash-pattern': DASHES } },
    { selector: 'edge.chosen', style: halo },
    { selector: 'edge.hidden', style: { visibility: 'hidden' } },
  ];
}
