//! All that is known of particular programs. Any other is read by the common conventions.

use super::program::{Program, Runs, Writes, program};
use super::shell::Shell;

/// Other names of a command, and the name that it has in [`PROGRAMS`].
#[rustfmt::skip]
pub(super) const ALIASES: &[(&[&str], &str)] = &[
    (&["npm i", "npm add"], "npm install"),
    (&["npm rm", "npm remove", "npm un"], "npm uninstall"),
    (&["npm run-script"], "npm run"),
    (&["npm test", "npm t"], "npm run test"),
    (&["npm start"], "npm run start"),
    (&["pnpm i"], "pnpm install"),
    (&["bun i"], "bun install"),
    (&["mise x"], "mise exec"),
    (&["docker-compose"], "docker compose"),
    (&["docker container rm"], "docker rm"),
    (&["docker container run"], "docker run"),
    (&["docker container exec"], "docker exec"),
    (&["docker image rm"], "docker rmi"),
    (&["docker image push"], "docker push"),
    (&["docker image build", "docker buildx build"], "docker build"),
    (&["helm delete"], "helm uninstall"),
];

/// What pnpm, yarn and bun do themselves. Any other word names a script or a program to run.
const PACKAGE_COMMANDS: &str = "run exec dlx x install i add remove rm uninstall update up upgrade \
    publish pack link unlink audit init create list ls why info outdated config global npm version";
const MISE_COMMANDS: &str = "run exec x install uninstall use upgrade trust ls tasks settings env";

/// A row for each program or subcommand. Lists are separated by spaces.
#[rustfmt::skip]
pub(super) const PROGRAMS: &[Program] = &[
    // Git
    program(&["git"]).subcommands(1).options_in_place().folder("-C")
        .values("-c --git-dir --work-tree --namespace"),
    program(&["git stash"]).subcommands(1).same("-m=--message -u=--include-untracked").values("--message"),
    program(&["git remote", "git worktree", "git submodule", "git lfs"]).subcommands(1).same("-f=--force"),
    program(&["git push"]).refspecs().values("-o --push-option")
        .same("-f=--force -d=--delete -u=--set-upstream -n=--dry-run"),
    program(&["git commit"]).same("-a=--all -n=--no-verify -m=--message -F=--file -s=--signoff")
        .values("--message --file -C -c --author --date --fixup --trailer"),
    program(&["git add"]).same("-A=--all -f=--force -u=--update -p=--patch"),
    program(&["git clean"]).same("-f=--force -n=--dry-run -e=--exclude").values("--exclude"),
    program(&["git branch"]).same("-d=--delete -f=--force -D=--delete+--force -m=--move -M=--move+--force"),
    program(&["git tag"]).same("-d=--delete -f=--force -a=--annotate -m=--message").values("--message"),
    program(&["git rebase"]).same("-i=--interactive -x=--exec").script("--exec"),
    program(&["git merge"]).values("-m -s -X"),
    program(&["git pull"]).same("-r=--rebase -f=--force"),
    program(&["git switch"]).same("-c=--create -f=--force").values("--create"),
    program(&["git checkout"]).same("-f=--force").values("-b -B").writes(Writes::AfterRevision),
    program(&["git restore"]).same("-S=--staged -s=--source").values("--source")
        .writes(Writes::Operands).unless("--staged"),
    program(&["git rm"]).same("-f=--force -n=--dry-run").writes(Writes::Operands).unless("--cached --dry-run"),
    program(&["git mv"]).same("-f=--force -n=--dry-run").writes(Writes::Moves).unless("--dry-run"),
    program(&["gh", "glab"]).subcommands(2).same("-R=--repo").values("--repo --title --body"),
    program(&["gh api"]).same("-X=--method").values("--method"),
    program(&["gh pr merge"]).same("-s=--squash -r=--rebase -m=--merge -d=--delete-branch"),
    program(&["gh pr create"]).same("-d=--draft -B=--base -t=--title -b=--body").values("--base"),

    // Packages and builds
    program(&["npm"]).subcommands(1).values("--prefix --workspace --registry --loglevel")
        .same("-g=--global -D=--save-dev -f=--force -w=--workspace"),
    program(&["npm run"]).subcommands(1),
    program(&["pnpm", "yarn", "bun"]).subcommands(1).implies_run(PACKAGE_COMMANDS)
        .same("-g=--global -F=--filter").values("--filter workspace").folder("-C --dir --cwd"),
    program(&["pip", "pipx", "poetry", "pipenv", "pdm", "hatch", "conda", "bundle", "gem", "composer"])
        .subcommands(1).same("-U=--upgrade").values("--python --proxy -C --directory"),
    program(&["pip install"]).same("-r=--requirement -e=--editable").values("--requirement"),
    program(&["uv"]).subcommands(1).folder("--directory")
        .values("--with --python -p --extra --group --project --package --env-file"),
    program(&["uv pip", "uv tool"]).subcommands(1),
    program(&["cargo"]).subcommands(1).same("-p=--package -r=--release")
        .values("--package --manifest-path --config --color -Z -C"),
    program(&["go"]).subcommands(1).long_options().folder("-c").output("-o").values("-run -tags"),
    program(&["go mod"]).subcommands(1),
    program(&["mise"]).subcommands(1).implies_run(MISE_COMMANDS).folder("-C --cd").values("-E --env"),
    program(&["mise run"]).subcommands(1),
    program(&["apt", "apt-get", "dnf", "brew", "systemctl", "rustup", "direnv", "op", "nix", "dotnet"])
        .subcommands(1).same("-y=--yes").values("-o --account --extra-experimental-features"),
    program(&["make"]).values("-C -f"),

    // Containers and infrastructure
    program(&["docker", "podman"]).subcommands(1).options_in_place().values("--context -c --host -H --config"),
    program(&["docker compose", "podman compose"]).subcommands(1).same("-f=--file -p=--project-name")
        .values("--file --project-name --profile --env-file --project-directory"),
    program(&["docker compose down"]).same("-v=--volumes"),
    program(&["docker system", "docker volume", "docker image", "docker container", "docker network", "docker buildx"])
        .subcommands(1),
    program(&["docker rm", "docker rmi", "docker system prune", "docker volume prune", "docker image prune"])
        .same("-f=--force -a=--all"),
    program(&["docker run", "docker exec", "docker compose run", "docker compose exec", "podman run", "podman exec"])
        .runs(Runs::After(1)).elsewhere().same("-e=--env -u=--user -w=--workdir -v=--volume -p=--publish")
        .values("--env --user --workdir --volume --publish --name --network --env-file --entrypoint \
                 --platform --mount --memory -m --cpus --label -l --index"),
    program(&["kubectl", "oc", "helm"]).subcommands(1).same("-n=--namespace -f=--filename -A=--all-namespaces")
        .values("--namespace --filename --context --kube-context --kubeconfig --cluster --user --as \
                 --server -s --request-timeout -o -l -c"),
    program(&["kubectl logs"]).same("-f=--follow"),
    program(&["kubectl exec", "oc exec"]).runs(Runs::Behind("--")).elsewhere(),
    program(&["terraform", "tofu"]).subcommands(1).long_options(),

    // Files
    program(&["rm", "remove-item"]).writes(Writes::Operands).output("-path -literalpath")
        .same("-r=--recursive -R=--recursive -recurse=--recursive -f=--force -force=--force"),
    program(&["rmdir", "unlink", "tee"]).same("-a=--append").writes(Writes::Operands),
    program(&["touch", "truncate", "shred"]).writes(Writes::Operands).values("-s --size -r --reference -d -t -n"),
    program(&["mv", "move-item"]).writes(Writes::Moves).output("-t --target-directory -destination")
        .same("-f=--force -force=--force"),
    program(&["cp", "ln", "install", "copy-item"]).writes(Writes::Copies).values("-m -o -g")
        .output("-t --target-directory -destination")
        .same("-r=--recursive -R=--recursive -recurse=--recursive -f=--force -force=--force"),
    program(&["rsync"]).writes(Writes::Copies).unless("--dry-run").same("-a=--archive -n=--dry-run")
        .values("-e --exclude --include"),
    program(&["set-content", "add-content", "out-file"]).long_options().writes(Writes::First)
        .output("-path -literalpath -filepath").values("-value -encoding"),
    program(&["sed", "gsed"]).writes(Writes::InPlace).same("-i=--in-place --expression=-e --file=-f").values("-e -f"),
    program(&["perl"]).writes(Writes::InPlace).same("-i=--in-place -E=-e").values("-e -M -I"),
    program(&["dd"]).writes(Writes::Named("of=")),
    program(&["gofmt", "goimports"]).long_options().writes(Writes::With("-w")),
    program(&["prettier"]).same("-w=--write").values("--config --ignore-path").writes(Writes::With("--write")),
    program(&["curl"]).same("-o=--output -k=--insecure -X=--request").output("--output").values("--request -H -d -u"),
    program(&["wget"]).output("-O --output-document"),
    program(&["sort"]).output("-o --output"),
    program(&["chmod", "chown"]).same("-R=--recursive"),
    program(&["grep"]).same("-r=--recursive -R=--recursive").values("-e"),
    program(&["tar", "ls", "ps"]),
    program(&["java", "gcc", "clang", "ffmpeg", "openssl", "xcodebuild"]).long_options(),

    // Shells and interpreters
    program(&["sh", "bash", "zsh", "dash", "ksh", "fish"]).runs(Runs::Shell).unless("-n").values("-o -O --rcfile"),
    program(&["pwsh", "powershell"]).long_options().runs(Runs::PowerShell).same("-c=-command -f=-file")
        .values("-executionpolicy -ep -workingdirectory -wd"),
    program(&["cmd"]).runs(Runs::LineBehind("/c", Shell::Either)),
    program(&["python", "py", "node", "ruby", "php"]).runs(Runs::Interpreter).unless("-c -e -p").values("-W -X -r"),
    program(&["eval"]).runs(Runs::Line(0)),
    program(&["watch"]).runs(Runs::Line(0)).values("-n --interval"),
    program(&["ssh"]).runs(Runs::Line(1)).elsewhere().values("-i -p -o -l -F -J -L -R -D"),
    program(&["su"]).script("-c --command"),
    program(&["nix-shell"]).script("--run --command"),

    // Wrappers
    program(&["sudo", "doas"]).runs(Runs::After(0)).values("-u -g --user --group"),
    program(&["env"]).runs(Runs::After(0)).values("-u --unset").folder("-C --chdir").script("-S"),
    program(&["command"]).runs(Runs::After(0)).unless("-v -V"),
    program(&["exec"]).runs(Runs::After(0)).values("-a"),
    program(&["time"]).runs(Runs::After(0)).values("-f -o"),
    program(&["nice", "ionice", "stdbuf"]).runs(Runs::After(0)).values("-n -c -i -o -e"),
    program(&["xargs"]).runs(Runs::After(0)).values("-I -n -P -d -L -a"),
    program(&["npx", "bunx", "uvx", "npm exec", "pipx run"]).runs(Runs::After(0))
        .values("-p --package --from --with --spec"),
    program(&["dotenv", "conda run"]).runs(Runs::After(0)).values("-e -n --name -p"),
    program(&[
        "source", ".", "builtin", "nohup", "setsid", "caffeinate", "unbuffer", "xvfb-run", "cross-env", "corepack",
        "rtk", "rtk proxy", "pnpm run", "pnpm exec", "pnpm dlx", "yarn run", "yarn exec", "yarn dlx", "bun run",
        "bun x", "bundle exec", "uv run", "uv tool run", "poetry run", "pipenv run", "pdm run", "hatch run",
        "asdf exec", "rbenv exec", "pyenv exec", "devbox run", "pixi run",
    ]).runs(Runs::After(0)),
    program(&["timeout", "gtimeout"]).runs(Runs::After(1)).values("-s -k --signal --kill-after"),
    program(&["flock"]).runs(Runs::After(1)).values("-w --timeout -E").script("-c --command"),
    program(&["direnv exec", "rustup run", "taskset"]).runs(Runs::After(1)),
    program(&["mise exec"]).runs(Runs::Behind("--")).script("-c --command"),
    program(&["op run", "doppler run", "infisical run", "dotenvx run", "aws-vault exec"]).runs(Runs::Behind("--")),
    program(&["nix develop", "nix shell"]).runs(Runs::Behind("-c --command")),
    program(&["find"]).long_options().runs(Runs::Behind("-exec -execdir -ok")),
];
