import { redirect } from "next/navigation";
import * as z from "zod";
import { Card } from "@/components/admin/card";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { SignInForm } from "@/components/users/sign-in-form";
import { needsSetup } from "@/lib/auth/setup-token";
import { diskProblem } from "@/lib/files/disk";
import { returnPath } from "@/lib/web/origin";
import { definePublicPage } from "@/lib/web/page";
import { currentSession } from "@/lib/web/session";
import { signIn } from "./actions";

export default definePublicPage({
  search: z.object({ next: z.string().default("/") }),
  async render({ search: { next } }) {
    if (needsSetup()) redirect("/setup");
    if (await currentSession()) redirect(returnPath(next));
    // Signing in has to store a session, so nobody could get as far as the screens that say this.
    const problem = diskProblem();
    return (
      <Card title="Sign in">
        {problem && <Notice problem={problem} />}
        <SignInForm action={signIn} next={next} />
        <p>
          <Link href="/lost-password">Lost your password?</Link>
        </p>
      </Card>
    );
  },
});
