import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Deferred } from "@/components/admin/deferred";
import { hiddenKeys } from "@/components/admin/hideable";
import { Screen } from "@/components/admin/screen";
import { Board, type Widget } from "@/components/dashboard/board";
import { RecentActivity, RecentChanges, Submissions } from "@/components/dashboard/recent-widgets";
import { AtAGlance, Incidents, ReadyToPublish } from "@/components/dashboard/site-widgets";
import { Welcome } from "@/components/dashboard/welcome";
import { HealthWidget } from "@/components/health/health-widget";
import { can } from "@/lib/auth/permissions";
import { listSites } from "@/lib/status/site-list";
import { definePage } from "@/lib/web/page";
import { currentScreen } from "@/lib/web/screen";

const HELP = `The dashboard sums up the sites that you can open, starting with what broke. Follow a number to the
list behind it. Move a widget with its arrows or by dragging its title, and hide one under Screen Options.`;

export default definePage({
  permission: "signed-in",
  async render({ user }) {
    const list = await listSites(user, { s: "" });
    const sites = list.rows;
    if (sites.length === 0) {
      return (
        <Screen title="Dashboard" help={HELP}>
          <Welcome mayAdd={can(user, "sites.add")} />
        </Screen>
      );
    }
    const names = new Map(sites.map(({ site }) => [site.id, site.name]));
    const widgets: Widget[] = [
      { key: "attention", label: "Incidents", content: <Incidents {...list} /> },
      { key: "sites", label: "At a Glance", content: <AtAGlance {...list} /> },
      { key: "waiting", label: "Ready to Publish", content: <ReadyToPublish {...list} /> },
      { key: "health", label: "Recommendations", content: <HealthWidget sites={sites.map(({ site }) => site)} /> },
      { key: "changes", label: "Recent Changes", content: <RecentChanges names={names} /> },
      { key: "submissions", label: "Submissions", content: <Submissions names={names} /> },
      { key: "activity", label: "Activity", content: <RecentActivity user={user} /> },
    ];
    const { key: screen, preferences } = currentScreen();
    const { order = [], collapsed = [] } = preferences;
    const hidden = hiddenKeys(widgets, preferences);
    return (
      <Screen
        title="Dashboard"
        help={HELP}
        widgets={widgets}
        add={can(user, "sites.add") && { label: "Add Sites", href: "/sites/new" }}
      >
        <Board
          screen={screen}
          widgets={widgets
            .filter(({ key }) => !hidden.includes(key))
            .map((widget) => ({ ...widget, content: <Deferred>{widget.content}</Deferred> }))}
          saved={{ order, collapsed }}
        />
        {sites.some(({ doing }) => doing) && <AutoRefresh every={5000} />}
      </Screen>
    );
  },
});
