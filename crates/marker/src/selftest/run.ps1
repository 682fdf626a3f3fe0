# The same as run.sh, for Windows:
#
#   powershell -ExecutionPolicy Bypass -File run.ps1 FOLDER_WITH_YOUR_CODE
param([Parameter(Mandatory = $true)][string]$Folder)

[int]$cpuSeconds = @CPU_SECONDS@
[int]$stackMib = @STACK_MIB@
[string[]]$memoryFlags = '@MEMORY_FLAGS@'.Split(' ', [StringSplitOptions]::RemoveEmptyEntries)
[bool]$isOnWindows = $env:OS -eq 'Windows_NT'

function Get-Code([string]$Endings) {
  Get-ChildItem -LiteralPath $code -Recurse -File | Where-Object Name -Match "\.($Endings)$" | Sort-Object FullName
}

function Test-Mention([string]$Pattern) {
  [bool](Get-Code '\w+' | Select-String -Pattern $Pattern -CaseSensitive)
}

function Stop-Test([string]$Why) {
  Write-Host "FAILED: $Why"
  exit 1
}

function Add-Provided {
  if (Test-Path -LiteralPath $provided) { Get-ChildItem -LiteralPath $provided | Copy-Item -Destination $code -Recurse -Force }
}

# Each of these three gives the command that runs the program.
function Build-C {
  Add-Provided
  $isC = -not (Get-Code 'cpp|cc|cxx|hpp') -and (-not $driver -or $driver.Extension -eq '.c')
  $compiler, $standard, $main = if ($isC) { 'gcc', '-std=gnu11', "$work/main.c" } else { 'g++', '-std=gnu++17', "$work/main.cpp" }
  $flags = @($standard, '-g', '-w', '-DONLINE_JUDGE')
  if ($isOnWindows) { $flags += "-Wl,--stack,$($stackMib * 1MB)" }
  # All the files become one, in which each is read once.
  $lines = @()
  foreach ($file in @(Get-Code 'c|cpp|cc|cxx') + @(Get-Code 'h|hpp|hh')) {
    [IO.File]::AppendAllText($file.FullName, "`n#pragma once`n")
    $flags += "-I$($file.DirectoryName)"
    if (Test-Mention "include *`"(.*/)?$([regex]::Escape($file.Name))`"") { continue }
    $include = "#include `"$($file.FullName)`""
    $lines += if ($driver) { "#define main unused_main_$($lines.Count)", $include, '#undef main' } else { $include }
  }
  if (-not $lines) { Stop-Test 'there is no C or C++ file' }
  [IO.File]::WriteAllLines("$work/student.h", [string[]]$lines)
  [IO.File]::WriteAllText($main, 'int main(void) { return 0; }')
  foreach ($flag in $memoryFlags) {
    & $compiler $flag $main -o "$work/program.exe" 2>$null
    if ($LASTEXITCODE) { Write-Host "Your compiler lacks $flag, so a memory bug may not show here." } else { $flags += $flag }
  }
  Copy-Item -LiteralPath $(if ($driver) { $driver.FullName } else { "$work/student.h" }) $main -Force
  & $compiler @flags $main -o "$work/program.exe" -lm | Out-Host
  if ($LASTEXITCODE) { Stop-Test 'it does not build' }
  "$work/program.exe"
}

function Build-Java {
  Add-Provided
  $sources = New-Item -ItemType Directory "$work/java"
  foreach ($file in Get-Code 'java') {
    $text = [IO.File]::ReadAllText($file.FullName) -replace '(?m)^package [\w.]*;'
    if ($text -notmatch 'org\.junit') { [IO.File]::WriteAllText("$work/java/$($file.Name)", $text) }
  }
  if ($driver) { Copy-Item -LiteralPath $driver.FullName $sources -Force }
  $files = @(Get-ChildItem -LiteralPath $sources)
  & javac -encoding UTF-8 -d "$work/classes" @($files.FullName) | Out-Host
  if ($LASTEXITCODE) { Stop-Test 'it does not build' }
  $main = if ($driver) { $driver } else { $files | Where-Object { $_ | Select-String 'void +main' } | Select-Object -First 1 }
  $class = if (Test-Path -LiteralPath "$work/classes/$($main.BaseName).class") { $main.BaseName } else { 'Main' }
  'java', "-Xss${stackMib}m", '-cp', "$work/classes", $class
}

function Build-Python {
  $main = Get-Code 'py' | Where-Object { -not (Test-Mention "^ *(import|from) +$([regex]::Escape($_.BaseName))\b") } | Select-Object -First 1
  if (-not $main) { Stop-Test 'there is no Python file' }
  Add-Provided
  $env:PYTHONPATH = $code, $main.DirectoryName -join [IO.Path]::PathSeparator
  $env:PYTHONUTF8 = '1'
  if ($driver) {
    Copy-Item -LiteralPath $main.FullName "$work/student.py"
    $main = Copy-Item -LiteralPath $driver.FullName "$work/main.py" -PassThru
  }
  $(if ($env:PYTHON) { $env:PYTHON } elseif ($isOnWindows) { 'python' } else { 'python3' }), $main.FullName
}

# What is wrong on one maze, if anything is.
function Get-Problem([string[]]$Command, [string]$Case) {
  $arguments = @($Command | Select-Object -Skip 1)
  if (Test-Path -LiteralPath "$Case.args") {
    $arguments += Get-Content -LiteralPath "$Case.args"
    Copy-Item -LiteralPath "$Case.in" "$code/maze.txt" -Force
  }
  $start = New-Object Diagnostics.ProcessStartInfo $Command[0], (($arguments | ForEach-Object { "`"$_`"" }) -join ' ')
  $start.WorkingDirectory = $code
  $start.UseShellExecute = $false
  $start.RedirectStandardInput = $start.RedirectStandardOutput = $start.RedirectStandardError = $true
  $start.StandardOutputEncoding = [Text.Encoding]::UTF8
  $process = [Diagnostics.Process]::Start($start)
  $output, $errors = $process.StandardOutput.ReadToEndAsync(), $process.StandardError.ReadToEndAsync()
  $bytes = [IO.File]::ReadAllBytes("$Case.in")
  # A program that reads a file may have ended already.
  try {
    $null = $process.StandardInput.BaseStream.WriteAsync($bytes, 0, $bytes.Length).Wait(5000)
    $process.StandardInput.Close()
  } catch { Write-Verbose 'The input was not read.' }
  $isDone = $process.WaitForExit(($cpuSeconds + 5) * 1000)
  if (-not $isDone) { $process.Kill() }
  $process.WaitForExit()
  [IO.File]::WriteAllText("$work/output", $output.Result)
  [IO.File]::WriteAllText("$work/errors", $errors.Result)
  $hasCrashed = $process.ExitCode -lt -255 -or $process.ExitCode -in 129..159
  if (-not $isDone -or $hasCrashed -or (Get-Content -LiteralPath "$work/errors") -cmatch '^(Traceback|Exception in thread|\w*Error: |terminate called)') {
    return 'it crashed, or passed the limit on time'
  }
  $line = "`t" + ($output.Result -replace '\x1b\[[0-9;]*[A-Za-z]' -replace "[`t`r]", ' ' -replace "`n", "`t") + "`t"
  foreach ($rule in [IO.File]::ReadAllLines("$Case.check")) {
    if ($rule[0] -eq '?') { return 'the output has the right form, but there are too many right paths to check it here' }
    if (($line -cmatch $rule.Substring(1)) -ne ($rule[0] -eq '+')) { return 'the output is wrong' }
  }
}

$source = (Resolve-Path -LiteralPath $Folder -ErrorAction Stop).Path.TrimEnd('\', '/')
$work = Join-Path ([IO.Path]::GetTempPath()) ([guid]::NewGuid())
$code = (New-Item -ItemType Directory "$work/code").FullName
$provided = "$PSScriptRoot/provided"
$driver = Get-ChildItem -LiteralPath "$PSScriptRoot/driver" -ErrorAction SilentlyContinue
$replaced = @(if (Test-Path -LiteralPath $provided) { (Get-ChildItem -LiteralPath $provided -Recurse -File).Name })
try {
  foreach ($file in Get-ChildItem -LiteralPath $source -Recurse -File) {
    $path = $file.FullName.Substring($source.Length)
    if ($path -match '[\\/](\.[^\\/]*|selftest|reproduce|__MACOSX)([\\/]|$)' -or $file.Length -gt 1MB -or $file.Name -in $replaced) { continue }
    if ($driver -and [IO.File]::ReadAllText($file.FullName) -ceq [IO.File]::ReadAllText($driver.FullName)) { continue }
    [IO.File]::WriteAllBytes((New-Item -ItemType File -Force "$code$path").FullName, [IO.File]::ReadAllBytes($file.FullName))
  }
  $first = if ($driver) { $driver } else { Get-Code 'c|cpp|cc|cxx|java|py' | Select-Object -First 1 }
  $command = switch ("$($first.Extension)") { '.java' { Build-Java } '.py' { Build-Python } default { Build-C } }

  $env:ASAN_OPTIONS = 'detect_leaks=0:max_malloc_fill_size=1000000:abort_on_error=1'
  $env:UBSAN_OPTIONS = 'halt_on_error=1:abort_on_error=1'
  $result = 0
  foreach ($file in Get-ChildItem -LiteralPath "$PSScriptRoot/cases" -Filter *.in) {
    $case = Join-Path $file.DirectoryName $file.BaseName
    $problem = Get-Problem $command $case
    if (-not $problem) { "passed $($file.BaseName)"; continue }
    $result = 1
    "NOT PASSED $($file.BaseName): $problem"
    '--- Input'; Get-Content -LiteralPath "$case.in" -First 30
    '--- One right output'; Get-Content -LiteralPath "$case.right" -First 30
    '--- The end of your output'; Get-Content -LiteralPath "$work/output" -Tail 30
    Get-Content -LiteralPath "$work/errors" -First 15
  }
  exit $result
} catch {
  Write-Host "FAILED: $_"
  exit 2
} finally {
  Remove-Item -LiteralPath $work -Recurse -Force
}
