const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|okt|dez)';
/** 2-Sep, Sep-02, 2018-09-02, 9/2/2018 and 2.31E+19. */
const DATE_OR_POWER = new RegExp(
  `^(\\d{1,2}[-. ]+${MONTH}([-. ]\\d{2,4})?|${MONTH}-\\d{2}|\\d{4}-\\d\\d-\\d\\d( 00:00:00)?|\\d{1,2}[/.]\\d{1,2}[/.]\\d{4}|\\d[.,]\\d+e\\+\\d+)$`,
  'i',
);
/** Excel's numbers for the days of 2000 to 2036. */
const DAY_NUMBER = /^(3[6-9]|4\d)\d{3}$/;

/** The names that Excel turned into dates or numbers. They are not repaired: 1-Mar may have been MARCH1 or MARC1. */
export function mangledNames(names: string[]): string[] {
  const plain = (name: string): string => name.replace(/ \(\d+\)$/, '');
  // Where most names are numbers or dates, they are meant to be.
  const unusual = (pattern: RegExp): boolean => names.filter((name) => pattern.test(name)).length <= names.length / 2;
  const [dates, days] = [unusual(DATE_OR_POWER), unusual(/^\d+$/)];
  return names.filter((name) => (dates && DATE_OR_POWER.test(plain(name))) || (days && DAY_NUMBER.test(plain(name))));
}
