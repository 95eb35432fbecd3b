import { closeOnLock } from './lock/channel.ts';
import { dismissMenus } from './menus.ts';
import { offerSearch } from './search/opener.ts';
import { localiseTimes } from './times.ts';

localiseTimes(document);
dismissMenus();
offerSearch();
closeOnLock();
