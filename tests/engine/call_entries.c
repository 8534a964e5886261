/* Calls the kernel for a process on another processor. The two share a file that starts with a struct call, and a
 * byte on standard input or output says that it is the other's turn. */
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

typedef int64_t entry();
extern entry shithead_log, shithead_play;
struct call { int64_t is_log, result, words[32], is_offset[32]; };

int main(int argc, char **argv) {
    int file = open(argv[1], O_RDWR);
    char *memory = mmap(0, lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0), turn;
    struct call *call = (struct call *)memory;
    while (read(0, &turn, 1) == 1) {
        int64_t w[32];
        for (int i = 0; i < 32; i++) w[i] = call->words[i] + (call->is_offset[i] ? (int64_t)memory : 0);
#define EIGHT(i) w[i], w[i + 1], w[i + 2], w[i + 3], w[i + 4], w[i + 5], w[i + 6], w[i + 7]
        call->result = (call->is_log ? shithead_log : shithead_play)(EIGHT(0), EIGHT(8), EIGHT(16), EIGHT(24));
        if (write(1, &turn, 1) != 1) return 1;
    }
}
