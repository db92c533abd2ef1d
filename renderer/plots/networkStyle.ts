import type { StylesheetJson } from 'cytoscape';
import { themeColour } from './scoreColours.ts';

export const FONT = 'Inter Variable';
export const FONT_SIZE = 14;

export function stylesheet(): StylesheetJson {
  const text = { 'font-family': FONT, 'font-size': FONT_SIZE, color: themeColour('text') };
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
        height: 30,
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
      selector: 'node.anchor',
      style: {
        shape: 'rectangle',
        height: 20,
        'font-size': 12,
        color: themeColour('soft'),
        'background-color': themeColour('hover'),
        'border-width': 0,
      },
    },
    {
      selector: 'edge.anchor',
      style: { width: 1, 'target-arrow-shape': 'vee', 'target-arrow-color': themeColour('plain'), events: 'no' },
    },
    { selector: 'edge.suggestive', style: { 'line-style': 'dashed', 'line-dash-pattern': [7, 5] } },
    { selector: 'edge.chosen', style: halo },
    { selector: 'edge.hidden', style: { visibility: 'hidden' } },
  ];
}
