export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function printRow(name: string, ...cells: (string | number)[]) {
  console.log(`    ${name.padEnd(36)}${cells.map((cell) => String(cell).padStart(13)).join('')}`);
}
