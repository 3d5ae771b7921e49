#include "support/run_program.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/capability.h>
#include <sys/prctl.h>
#endif

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "base/files.h"
#include "support/folders.h"

namespace dotbake::test {
namespace {

namespace fs = std::filesystem;

void restrict_this_process(const RunConditions& conditions) {
    const rlimit size{conditions.largest_file_bytes, conditions.largest_file_bytes};
    if (conditions.largest_file_bytes != 0) setrlimit(RLIMIT_FSIZE, &size);
#ifdef __linux__
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0);
#endif
}

int wait_for(pid_t child, const std::function<bool()>& interrupt_when) {
    int status = 0;
    bool polling = static_cast<bool>(interrupt_when);
    while (waitpid(child, &status, polling ? WNOHANG : 0) == 0) {
        polling = !interrupt_when();
        if (!polling) kill(child, SIGINT);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Outcome run_program(const fs::path& folder, std::vector<std::string> arguments,
                    const RunConditions& conditions) {
    arguments.insert(arguments.begin(), DOTBAKE_PROGRAM);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    ScratchFolder streams;
    const fs::path out = streams.write("out", "");
    const fs::path err = streams.write("err", "");

    const pid_t child = fork();
    if (child < 0) throw std::runtime_error("cannot start the program");
    if (child == 0) {
        dup2(open(out.c_str(), O_WRONLY), STDOUT_FILENO);
        dup2(open(err.c_str(), O_WRONLY), STDERR_FILENO);
        restrict_this_process(conditions);
        if (chdir(folder.c_str()) == 0) execv(words[0], words.data());
        _exit(127);
    }
    const int status = wait_for(child, conditions.interrupt_when);
    return {status, contents_of(out), contents_of(err)};
}

std::map<std::string, std::string> snapshot_of(const fs::path& folder) {
    std::map<std::string, std::string> entries;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        entries[to_utf8(entry.path().lexically_relative(folder))] =
            entry.is_directory() ? "(folder)" : contents_of(entry.path());
    }
    return entries;
}

}  // namespace dotbake::test
