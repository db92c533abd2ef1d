// What is known of an anchor, as bits. Projects store them.
export const SIGNIFICANT = 1;
export const MANUAL = 2;
export const STAND_IN = 4;
