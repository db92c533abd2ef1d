const ENDING = /\.lodestone$/i;

export function isProjectName(path: string): boolean {
  return ENDING.test(path);
}

export function withoutProjectEnding(path: string): string {
  return path.replace(ENDING, '');
}
