# Installs Memoria for this user, in ~\.local\bin. Written for Windows PowerShell 5.1, which reads this file as
# ANSI, so it holds only ASCII. `cargo xtask dist` fills in the three defaults below.
& {
    $ErrorActionPreference = 'Stop'
    $ProgressPreference = 'SilentlyContinue'

    $version = if ($env:MEMORIA_VERSION) { $env:MEMORIA_VERSION } else { '@VERSION@' }
    $repo = if ($env:MEMORY_APP_REPO_URL) { $env:MEMORY_APP_REPO_URL } else { '@MEMORY_APP_REPO_URL@' }
    $pattern = if ($env:RELEASE_DOWNLOAD_URL) { $env:RELEASE_DOWNLOAD_URL } else { '@RELEASE_DOWNLOAD_URL@' }
    $name = "Mem$([char]0xF3)ria"
    # Windows on Arm runs this build too.
    $archive = 'memoria-windows-x86_64.zip'

    function Get-ReleaseFile($file) {
        $url = $pattern.Replace('{repo}', ($repo.TrimEnd('/') -replace '\.git$')).Replace('{version}', $version).Replace('{file}', $file)
        $path = Join-Path $work $file
        try { $response = Invoke-WebRequest -UseBasicParsing -Uri $url } catch { throw "Cannot download ${url}: $_" }
        # -OutFile would read brackets in a user's name as a wildcard.
        [IO.File]::WriteAllBytes($path, $response.RawContentStream.ToArray())
        $path
    }

    function Expand-Release {
        $line = Get-Content -LiteralPath (Get-ReleaseFile 'SHA256SUMS') | Where-Object { ($_ -split '[ *]+')[1] -eq $archive }
        if (-not $line) { throw "Release $version has no $archive" }
        $zip = Get-ReleaseFile $archive
        if ((Get-FileHash -Algorithm SHA256 -LiteralPath $zip).Hash -ne ($line -split ' ')[0]) {
            throw "$archive does not match its checksum; nothing was installed"
        }
        Add-Type -AssemblyName System.IO.Compression.FileSystem
        [IO.Compression.ZipFile]::ExtractToDirectory($zip, $work)
    }

    function Add-Shortcut {
        $icon = Join-Path $bin 'memoria.ico'
        [IO.File]::Copy((Join-Path $work 'memoria/icon.ico'), $icon, $true)
        $link = Join-Path ([Environment]::GetFolderPath('Programs')) "$name.lnk"
        $shortcut = (New-Object -ComObject WScript.Shell).CreateShortcut($link)
        $shortcut.TargetPath = $program
        $shortcut.IconLocation = $icon
        $shortcut.WindowStyle = 7 # The console stays minimised.
        $shortcut.Save()
    }

    function Install-WebView2 {
        foreach ($software in 'HKLM:\SOFTWARE\WOW6432Node', 'HKCU:\Software') {
            $key = "$software\Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"
            $found = (Get-ItemProperty -LiteralPath $key -ErrorAction SilentlyContinue).pv
            if ($found -and $found -ne '0.0.0.0') { return }
        }
        Write-Host 'Installing Microsoft WebView2 for this user'
        $setup = Join-Path $work 'MicrosoftEdgeWebview2Setup.exe'
        Invoke-WebRequest -UseBasicParsing -Uri 'https://go.microsoft.com/fwlink/p/?LinkId=2124703' -OutFile $setup
        $signature = Get-AuthenticodeSignature -LiteralPath $setup
        if ($signature.Status -ne 'Valid' -or $signature.SignerCertificate.Subject -notmatch 'O=Microsoft Corporation') {
            throw 'the download is not signed by Microsoft'
        }
        $status = (Start-Process -FilePath $setup -ArgumentList '/silent', '/install' -Wait -PassThru).ExitCode
        if ($status) { throw "its installer ended with $status" }
    }

    if (-not $repo -and $pattern.Contains('{repo}')) {
        throw 'No release address is set: set MEMORY_APP_REPO_URL to the repository'
    }
    $bin = Join-Path $HOME '.local/bin'
    $program = Join-Path $bin 'memoria.exe'
    # `memoria update` clears away folders of this name that a running program kept from being deleted.
    $work = [IO.Directory]::CreateDirectory((Join-Path $bin ".memoria-update-$([guid]::NewGuid())")).FullName
    try {
        Expand-Release
        $previous = Join-Path $work 'previous'
        # A running program can be moved, but not overwritten.
        if ([IO.File]::Exists($program)) { [IO.File]::Move($program, $previous) }
        try { [IO.File]::Move((Join-Path $work 'memoria/memoria.exe'), $program) } catch {
            if ([IO.File]::Exists($previous)) { [IO.File]::Move($previous, $program) }
            throw
        }
        if ([Environment]::OSVersion.Platform -eq 'Win32NT') {
            Add-Shortcut
            try { Install-WebView2 } catch { Write-Warning "WebView2 is missing ($_), so $name will open in your browser" }
        }
    } finally {
        Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction SilentlyContinue
    }

    Write-Host "Installed $name $version as $program"
    if ($env:PATH.Split([IO.Path]::PathSeparator).TrimEnd('\') -contains $bin) {
        Write-Host 'Next, connect Claude Code: memoria setup'
    } else {
        Write-Host "$bin is not on your PATH. Add it under 'Edit environment variables for your account'."
        Write-Host "Next, connect Claude Code: & '$($program.Replace("'", "''"))' setup"
    }
}
