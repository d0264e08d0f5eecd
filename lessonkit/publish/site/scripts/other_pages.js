// Brings the front page or the search page to life.
import { startFrontPage } from "./front_page.js";
import { announceStart } from "./notices.js";
import { startSearch } from "./search.js";

if (document.querySelector("form.search")) startSearch();
else startFrontPage();
announceStart();
