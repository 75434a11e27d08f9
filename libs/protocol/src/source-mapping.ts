// A module of its own, so that page code can import it without the coverage rules.
export const SOURCE_MAPPING_CAPABILITY = 'file:line source mapping';
