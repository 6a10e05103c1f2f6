#!/bin/sh
# publish.sh FILE...: makes a release of the pushed tag on the host that runs the workflow, GitHub or Gitea.
# It stays a draft until every file is there.
set -eu

case $GITHUB_REF_NAME in *-*) prerelease=true ;; *) prerelease=false ;; esac
releases=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/releases

api() {
  curl --fail-with-body --silent --show-error --header "Authorization: token $TOKEN" "$@"
}

draft=$(jq -n --arg tag "$GITHUB_REF_NAME" "{tag_name: \$tag, name: \$tag, draft: true, prerelease: $prerelease}")
release=$(api --json "$draft" "$releases")
uploads=$(printf '%s' "$release" | jq -r '.upload_url | sub("[{].*"; "")')
for file in "$@"; do
  if [ "$GITHUB_SERVER_URL" = https://github.com ]; then
    api --header 'Content-Type: application/octet-stream' --data-binary "@$file" "$uploads?name=${file##*/}"
  else
    api --form "attachment=@$file" "$uploads?name=${file##*/}"
  fi
done
api --request PATCH --json '{"draft": false}' "$releases/$(printf '%s' "$release" | jq -r .id)"
