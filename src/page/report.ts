// The script of report.html.
import type { Page } from "../report/page.ts";
import { pageView } from "./show.ts";

pageView(document.querySelector("main")!).show(JSON.parse(document.querySelector("#page")!.textContent) as Page);
