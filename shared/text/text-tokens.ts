// Claude's tokenizer averages 2.5 characters a token on English and code, and about one on other scripts.
// Counting UTF-8 bytes gives both with one rule.
export const BYTES_PER_TOKEN = 2.5;
