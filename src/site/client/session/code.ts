// For pages that show code but are no session's own: overflow pages and write-ups.
import { followListings } from './listings.ts';

followListings();
